#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace wieven {

/// The bytes of a file. Throws InputError if it cannot be read or is larger than `most_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t most_bytes);

/// Replaces a file in one step: if anything fails, the old file stays whole and this throws
/// std::system_error.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace wieven
