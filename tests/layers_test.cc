// Includes run one way. docs/architecture.md says what each layer is for.

#include <filesystem>
#include <regex>
#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "tests/harness/files.h"

namespace puzzled::testing {
namespace {

namespace fs = std::filesystem;

// A file is in the layer with the longest matching start. It may include that one and those before.
using Layers = std::vector<std::string>;

const Layers kCommon = {"puzzled/v1/", "common/"};
const Layers kClient = {"puzzled/v1/",   "common/",     "client/",
                        "client/tools/", "client/web/", "client/cli/"};
const Layers kDaemon = {
    "puzzled/abi.h",     "common/huge_pages.h",
    "common/lifeline.h", "common/mutex.h",
    "daemon/worker/",  // It links neither protobuf nor abseil.
    "puzzled/v1/",       "common/",
    "daemon/report/",    "daemon/tables/",
    "daemon/pool/",      "daemon/relay/",
    "daemon/catalog/",   "daemon/rpc/",
    "daemon/wasm/",      "daemon/",
};
const Layers kSdk = {
    "puzzled/abi.h",
    "common/",
    "puzzled/",
    "puzzled/internal/rules/",
    "puzzled/tables.h",
    "puzzled/internal/budget/",
    "puzzled/internal/store/",
    "puzzled/internal/waves/",
    "puzzled/internal/tables/",
    "puzzled/internal/search/",
    "puzzled/internal/permutes/group/",
    "puzzled/internal/permutes/patterns/",
    "puzzled/internal/permutes/phases/",
    "puzzled/internal/permutes/slides/",
    "puzzled/internal/permutes/spheres/",
    "puzzled/internal/permutes/",
    "puzzled/internal/formats/",
    "puzzled/internal/solver/",
    "puzzled/plugin.h",  // A plugin compiles nothing after this.
    "puzzled/internal/count/",
    "puzzled/internal/play/",
    "puzzled/internal/replay/",
    "puzzled/internal/judge/",
    "puzzled/internal/generate/",
    "puzzled/internal/laws/",
    "puzzled/v1/",
    "puzzled/internal/methods/",
    "puzzled/internal/",  // So that a new folder has to be given its place.
};

size_t LayerOf(const std::string& file, const Layers& layers) {
  size_t found = std::string::npos;
  for (size_t layer = 0; layer < layers.size(); ++layer) {
    if (!file.starts_with(layers[layer])) continue;
    if (found == std::string::npos || layers[layer].size() > layers[found].size()) found = layer;
  }
  return found;
}

// Each "FILE includes HEADER" below `root / folder` that runs the wrong way.
std::string Breaches(const fs::path& root, const std::string& folder, const Layers& layers) {
  const std::regex include(
      R"re(#include "((client|common|daemon|plugins|puzzled|tests)/[^"]+)")re");
  std::string breaches;
  int files = 0;
  for (const auto& entry : fs::recursive_directory_iterator(root / folder)) {
    if (entry.path().extension() != ".h" && entry.path().extension() != ".cc") continue;
    const std::string file = entry.path().lexically_relative(root);
    const std::string whole = ReadFile(entry.path());
    const std::string text = whole.substr(0, whole.find("R\"("));  // Not the code that it writes.
    ++files;
    for (std::sregex_token_iterator header(text.begin(), text.end(), include, 1), end;
         header != end; ++header) {
      if (LayerOf(*header, layers) > LayerOf(file, layers)) {
        breaches += file + " includes " + header->str() + "\n";
      }
    }
  }
  return files > 0 ? breaches : folder + " has no code";
}

TEST(Layers, IncludesRunOneWay) {
  EXPECT_EQ(Breaches("..", "common", kCommon), "");
  EXPECT_EQ(Breaches("..", "client", kClient), "");
  EXPECT_EQ(Breaches("..", "daemon", kDaemon), "");
  EXPECT_EQ(Breaches("..", "plugins/python", {"common/", "puzzled/", "plugins/python/"}), "");
  EXPECT_EQ(Breaches("../plugins/sdk", "puzzled", kSdk), "");
}

TEST(Layers, APuzzleSeesOnlyItselfAndThePublicHeaders) {
  for (const auto& entry : fs::directory_iterator("../plugins")) {
    const std::string folder = "plugins/" + entry.path().filename().string() + "/";
    if (!entry.is_directory() || folder == "plugins/sdk/" || folder == "plugins/python/") continue;
    EXPECT_EQ(
        Breaches("..", folder,
                 {"puzzled/", "plugins/reading/", folder, "puzzled/internal/", "puzzled/v1/"}),
        "");
  }
}

TEST(Layers, ABreachIsSeen) {
  const TemporaryFolder root;
  root.Write("client/a.cc",
             "#include \"common/a.h\"\n#include \"client/tools/b.h\"\n#include \"daemon/c.h\"\n");
  EXPECT_EQ(Breaches(root.path(), "client", kClient),
            "client/a.cc includes client/tools/b.h\nclient/a.cc includes daemon/c.h\n");
}

}  // namespace
}  // namespace puzzled::testing
