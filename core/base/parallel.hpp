#pragma once

#include <atomic>
#include <cstdint>
#include <functional>

namespace wieven {

/// Called on the caller's thread about twenty times a second with how much is done. To stop the
/// work it throws, and the exception comes out of the call that it was given to.
using Watcher = std::function<void(std::int64_t done)>;

struct Workforce {
  int threads = 0;  ///< 0 for every core that this process may use.
  Watcher watcher;

  /// How many workers `share_out` will start for `count` items.
  int workers_for(std::int64_t count) const;
};

/// Work on items `first` up to `last`. A long item should give up once `stop` is set.
using Work = std::function<void(int worker, std::int64_t first, std::int64_t last,
                                const std::atomic<bool>& stop)>;

/// Hands out `count` items, `chunk` at a time. The threads live only for the call, so a process may
/// fork between calls.
void share_out(const Workforce& workforce, std::int64_t count, std::int64_t chunk,
               const Work& work);

}  // namespace wieven
