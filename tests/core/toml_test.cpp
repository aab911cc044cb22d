#include <gtest/gtest.h>

#include "core/base/errors.hpp"
#include "core/base/files.hpp"
#include "core/parameters/node.hpp"
#include "sim/scenario/scenario.hpp"

namespace wieven {

// Under the sanitizers, each of these stops an unmended toml++.
TEST(Toml, RefusesWhatItsLibraryTakesForImpossible) {
  for (const char* text : {"café = 1", "speed = 4²", "[\n]", "[$", "[[ ]]"}) {
    EXPECT_THROW(parse_toml(text, "a.toml"), InputError) << text;
  }
}

TEST(Toml, KeepsAwkwardNamesAndNumbersThroughText) {
  Node tree;
  tree["a b.c"]["é\"\n"] = Node::list({0.1, 1e-7, 3, "\\ \t'", true});
  EXPECT_EQ(show(parse_toml(to_toml(tree), "a.toml")), show(tree));
}

TEST(Toml, AnEmptyFileIsNoScenario) {
  const std::string path = ::testing::TempDir() + "wieven-empty.toml";
  write_file(path, "\n");
  EXPECT_THROW(Scenario::load(path), InputError);
  std::filesystem::remove(path);
}

}  // namespace wieven
