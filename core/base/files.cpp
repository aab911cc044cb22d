#include "core/base/files.hpp"

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <system_error>

#include "core/base/errors.hpp"

namespace wieven {

namespace fs = std::filesystem;

std::string read_file(const fs::path& path, std::size_t most_bytes) {
  std::error_code error;
  const auto size = fs::file_size(path, error);
  if (error) throw InputError(path.string() + ": " + error.message());
  if (size > most_bytes) {
    throw InputError(path.string() + ": the file is larger than the limit of " +
                     std::to_string(most_bytes >> 20) + " MiB");
  }
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<long>(size))) {
    throw InputError(path.string() + ": the file cannot be read");
  }
  return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
  static std::atomic<int> drafts;
  const fs::path target = fs::weakly_canonical(path);  // A link keeps pointing at the new file.
  const std::string draft =
      target.string() + "." + std::to_string(getpid()) + "-" + std::to_string(++drafts) + ".tmp";
  const auto fail = [&](int code) {
    std::remove(draft.c_str());
    throw std::system_error(code, std::generic_category(), path.string());
  };
  std::FILE* file = std::fopen(draft.c_str(), "wbx");
  if (file == nullptr) fail(errno);
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() &&
                       std::fflush(file) == 0 && fsync(fileno(file)) == 0;
  const int code = errno;
  if (std::fclose(file) != 0 || !written) fail(written ? errno : code);
  if (fs::is_regular_file(target)) fs::permissions(draft, fs::status(target).permissions());
  if (std::rename(draft.c_str(), target.c_str()) != 0) fail(errno);
}

}  // namespace wieven
