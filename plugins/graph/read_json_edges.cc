#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "plugins/graph/edge_table.h"
#include "plugins/graph/read_edges.h"
#include "plugins/reading/json.h"
#include "puzzled/quote.h"

namespace puzzled::graph {
namespace {

using reading::Json;

// An object's members as texts. Some programs put them one level down, under `data` or the like.
std::map<std::string, std::string> MembersOf(const Json& object) {
  std::map<std::string, std::string> members;
  for (const auto& [key, value] : object.items()) {
    if (!value.is_object()) {
      members[key] = reading::TextOf(value);
      continue;
    }
    for (const auto& [inner_key, inner] : value.items()) {
      members.emplace(inner_key, reading::TextOf(inner));
    }
  }
  return members;
}

class JsonEdges {
 public:
  void Add(const std::string& list, const Json& item) {
    if (list.empty() || list == "edges" || list == "links") {
      ++items_;
      builder_.MoveTo(items_);
      AddEdge(item);
    } else if (list == "nodes") {
      const auto id = item.is_object() ? item.find("id") : item.end();
      nodes_.push_back(reading::TextOf(id != item.end() ? *id : item));
    } else if (item.is_object()) {
      for (const auto& [key, value] : item.items()) HeedOption(key, value);
    } else {
      HeedOption(list, item);
    }
  }

  EdgeList Finish() && {
    if (items_ == 0) {
      reading::Refuse(
          "its JSON has no edges; give a list of [u, v] or [u, v, cost], or of objects "
          "with `from` and `to`, by itself or under the key `edges` or `links`");
    }
    table_.Finish();
    if (!table_.has_header()) builder_.RefuseMatrix();
    AddListedNodes();
    return std::move(builder_).Finish();
  }

 private:
  void HeedOption(const std::string& key, const Json& value) {
    using Kind = EdgeList::Kind;
    if (NamesDirectedness(key) && value.is_boolean()) {
      builder_.SetKind(value.get<bool>() ? Kind::kDirected : Kind::kUndirected);
    } else if (key == "type" && value == "directed") {
      builder_.SetKind(Kind::kDirected);
    } else if (HintsAtDirections(key) || (key == "type" && value == "mixed")) {
      builder_.SuspectDirections();
    }
  }

  // Some programs give an edge's ends as places in the list of nodes.
  void AddListedNodes() {
    std::erase(nodes_, "");
    absl::flat_hash_set<std::string> listed;
    for (const std::string& node : nodes_) listed.insert(NormalName(node));
    for (const std::string& end : builder_.names()) {
      if (listed.empty() || listed.contains(end)) continue;
      reading::Refuse("an edge ends at ", Quote(end),
                      ", which is not the id of any of its `nodes`; "
                      "give each end by its id, and not by its place in that list");
    }
    for (const std::string& node : nodes_) builder_.AddNode(node);
  }

  void AddEdge(const Json& item) {
    if (items_ == 1) has_objects_ = item.is_object();
    const bool is_list = item.is_array() && !item.empty();
    const bool is_like_the_first = has_objects_ ? item.is_object() : is_list;
    if (!is_like_the_first) {
      builder_.Refuse("the edges must all be lists such as [u, v, cost], or all be objects");
    }
    const std::vector<std::string> texts = has_objects_ ? ValuesOf(item) : ElementsOf(item);
    table_.Add(std::vector<absl::string_view>(texts.begin(), texts.end()));
  }

  std::vector<std::string> ElementsOf(const Json& list) const {
    std::vector<std::string> texts;
    for (const Json& element : list) {
      texts.push_back(reading::TextOf(element));
      if (texts.back().empty()) {
        builder_.Refuse("its value ", texts.size(), " is no name or number");
      }
    }
    return texts;
  }

  // The first object's keys are the header.
  std::vector<std::string> ValuesOf(const Json& object) {
    std::map<std::string, std::string> members = MembersOf(object);
    if (items_ == 1) {
      for (const auto& [key, value] : members) keys_.push_back(key);
      table_.SetHeader(std::vector<absl::string_view>(keys_.begin(), keys_.end()));
    }
    std::vector<std::string> texts;
    for (const std::string& key : keys_) {
      const auto member = members.extract(key);
      texts.push_back(member ? member.mapped() : "");
    }
    if (std::ranges::all_of(texts, &std::string::empty)) {
      builder_.Refuse("its ends are missing, or are neither names nor numbers");
    }
    for (const auto& [key, value] : members) {
      if (HintsAtDirections(key)) builder_.SuspectDirections();
      if (!NamesCosts(key) && !NamesDirectedness(key)) continue;
      builder_.Refuse("it has ", Quote(key), ", which the first edge lacks");
    }
    return texts;
  }

  EdgeListBuilder builder_{"edge"};
  EdgeTable table_{builder_, {}};
  uint64_t items_ = 0;
  bool has_objects_ = false;
  std::vector<std::string> keys_;
  std::vector<std::string> nodes_;
};

}  // namespace

EdgeList ReadJsonEdges(absl::string_view text) {
  JsonEdges edges;
  reading::ReadJson(text,
                    [&](const std::string& list, const Json& item) { edges.Add(list, item); });
  return std::move(edges).Finish();
}

}  // namespace puzzled::graph
