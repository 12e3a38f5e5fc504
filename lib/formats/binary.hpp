// The readers of binary files. Each throws Invalid with the cause.
#pragma once

#include <filesystem>

#include "parseval/formats/array.hpp"

namespace parseval {

/// The array views `bytes`.
BinaryArray npy_array(std::string_view bytes);
/// A .npy file of one ASCII word.
std::string npy_word(std::string_view bytes);

/// `name` may be empty where the file holds one matrix.
Contents read_npz(std::string_view bytes, const std::string& name);
/// `bytes` are those of the file.
Contents read_mat(const std::filesystem::path& path, std::string_view bytes, const std::string& name);

/// What a gzip file holds, up to limits::data_file_bytes.
std::string read_gzip(const std::filesystem::path& path);

}  // namespace parseval
