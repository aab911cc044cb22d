#include "core/base/parallel.hpp"

#include <algorithm>
#include <chrono>
#include <future>
#include <thread>
#include <vector>

#ifdef __linux__
#include <sched.h>
#endif

namespace wieven {

namespace {

int usable_cores() {
#ifdef __linux__
  // A cluster's scheduler grants a job only some of a node's cores.
  if (cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
  return static_cast<int>(std::thread::hardware_concurrency());
}

}  // namespace

int Workforce::workers_for(std::int64_t count) const {
  constexpr std::int64_t most = 1024;
  return static_cast<int>(std::clamp<std::int64_t>(
      std::min<std::int64_t>(threads > 0 ? threads : usable_cores(), count), 1, most));
}

void share_out(const Workforce& workforce, std::int64_t count, std::int64_t chunk,
               const Work& work) {
  std::atomic<std::int64_t> next = 0;
  std::atomic<std::int64_t> done = 0;
  std::atomic<bool> stop = false;
  const auto labour = [&](int worker) {
    try {
      for (std::int64_t first = next.fetch_add(chunk); first < count && !stop;
           first = next.fetch_add(chunk)) {
        const std::int64_t last = std::min(count, first + chunk);
        work(worker, first, last, stop);
        done += last - first;
      }
    } catch (...) {
      stop = true;
      throw;
    }
  };
  const int workers = workforce.workers_for(count);
  if (workers == 1 && !workforce.watcher) return labour(0);

  std::vector<std::future<void>> futures;  // Each waits for its thread when it is destroyed.
  futures.reserve(workers);
  try {
    for (int worker = 0; worker < workers; ++worker)
      futures.push_back(std::async(std::launch::async, labour, worker));
    for (std::future<void>& future : futures) {
      while (future.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
        if (workforce.watcher) workforce.watcher(done);
      }
      future.get();
    }
  } catch (...) {
    stop = true;
    throw;
  }
}

}  // namespace wieven
