// libFuzzer takes whatever is in this section for coverage. graphs.py counts Python's branches
// here.
#include <cstdint>

extern "C" {
__attribute__((section("__libfuzzer_extra_counters"))) std::uint8_t python_counters[1 << 16];
}
