// Which vector instructions the kernels use. No choice changes a result.
#pragma once

#include <string_view>

namespace parseval {

/// Each has all that those before it have. avx2 includes FMA.
enum class Kernels { plain, avx2, avx512 };

/// The best that this processor has, capped by PARSEVAL_KERNELS. Throws Invalid if that names none.
Kernels kernels();
std::string_view name_of(Kernels level);

}  // namespace parseval
