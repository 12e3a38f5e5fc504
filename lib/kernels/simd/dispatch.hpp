// Which vector instructions the kernels use. No choice changes a result.
#pragma once

#include <string_view>

namespace parseval {

/// Each has all that those before it have. The long products of lanes.hpp need IFMA beside avx512.
enum class Kernels { plain, avx2, avx512 };

/// The best that this processor has, capped by PARSEVAL_KERNELS. Throws Invalid if that names none.
Kernels kernels();
bool has_lanes();
std::string_view name_of(Kernels level);

}  // namespace parseval
