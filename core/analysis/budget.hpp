// How much an analysis may do. It counts steps, so a refusal is the same on every machine.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/errors.hpp"
#include "core/base/parallel.hpp"

namespace wieven {

class Budget {
 public:
  explicit Budget(std::int64_t steps, Watcher watcher = {})
      : steps_(steps), watcher_(std::move(watcher)) {}

  /// Past the budget, throws InputError with `advice` on what to do about it.
  void spend(std::int64_t steps, std::string_view advice) {
    spent_ += steps;
    if (spent_ > steps_) {
      throw InputError("this takes more than the budget of " + std::to_string(steps_) +
                       " steps: " + std::string(advice));
    }
    pass(steps);
  }

  /// Lets the watcher, which may throw, look in on steps that are already paid for.
  void pass(std::int64_t steps) {
    constexpr std::int64_t steps_between_looks = 1 << 18;
    unwatched_ += steps;
    if (unwatched_ < steps_between_looks) return;
    unwatched_ = 0;
    if (watcher_) watcher_(spent_);
  }

 private:
  std::int64_t steps_;
  Watcher watcher_;
  std::int64_t spent_ = 0;
  std::int64_t unwatched_ = 0;
};

}  // namespace wieven
