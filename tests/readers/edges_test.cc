#include <string>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "plugins/graph/edge_list.h"

namespace puzzled::graph {
namespace {

using ::testing::HasSubstr;
using Cases = std::vector<std::pair<std::string, std::string>>;

// The edges as words, or the error.
std::string Read(const std::string& text) {
  const absl::StatusOr<EdgeList> edges = EdgeList::Parse(text);
  return edges.ok() ? edges->Text() : std::string(edges.status().message());
}

TEST(Edges, EveryFormGivesTheSameEdges) {
  for (const char* text : {
           "a b 2\nb c\n",
           "  # indented; a comment\r\n a b 2\r\n b c\r\n",
           "a b 2.0; b c 1  # a comment",
           "a b {'weight': 2}\nb c {}",
           "# a comment\na,b,2\r\n\"b\",\"c\",1",
           "a, b, 2,\nb, c, 1,\n,,,\n",
           "a;b;2,0\nb;c;1",
           "a\tb\t\t2\nb\tc\t\t1",
           "sep=|\na|b|2\nb|c|1",
           "from to cost\na b 2\nb c 1",
           "Weight,Target,Source,Label\n2,b,a,\"x,\ny\"\n1,c,b,",
           ",source,target,weight\n0,a,b,2\n1,b,c,1",
           R"([["a", "b", 2], ["b", "c", 1.0]])",
           R"([{"from": "a", "to": "b", "cost": 2}, {"to": "c", "from": "b", "cost": 1}])",
           R"({"directed": false, "nodes": [{"id": "a"}, {"id": "b"}, {"id": "c"}], "links": [
               {"source": "a", "target": "b", "weight": 2},
               {"source": "b", "target": "c", "weight": 1}]})",
           "```csv\na,b,2\nb,c,1\n```",
       }) {
    EXPECT_EQ(Read(text), "a b 2; b c 1") << text;
  }
}

TEST(Edges, DirectionsComeFromTheText) {
  for (const char* text : {
           "1 -> 2\n3 -> 2",
           "1->2; 2<-3",
           "1 → 2\n3 → 2",
           "# Directed graph: toy\n1 2\n3 2",
           R"({"options": {"type": "directed"}, "edges": [[1, 2], [3, 2]]})",
           "from,to,is_directed\n1,2,true\n3,2,true",
           "% asym unweighted\n1 2\n3 2",
           "Source,Target,Type\n1,2,Directed\n3,2,Directed",
           "c a comment\np sp 3 2\na 1 2 1\na 3 2 1",
           R"({"edges": [[1, 2], [3, 2]], "directed": true})",
       }) {
    EXPECT_EQ(Read(text), "1 -> 2; 3 -> 2") << text;
  }
  EXPECT_EQ(Read("from,to,oneway\na,b,yes\nb,c,no"), "a -> b; b -> c; c -> b");
  EXPECT_EQ(Read("a -- b 2\nb <-> c"), "a <-> b 2; b <-> c 1");
  EXPECT_EQ(Read("a b; b <-> c"), "a b; b <-> c");
  EXPECT_EQ(Read("# Undirected graph\n0 1\n2 1"), "0 1; 2 1");
  for (const char* text : {"# not directed\n0 1", "source,target,cost,reverse_cost\na,b,4,-1",
                           R"([{"from": 1, "to": 2}, {"from": 2, "to": 3, "arrows": "to"}])"}) {
    EXPECT_EQ(EdgeList::Parse(text)->kind(), EdgeList::Kind::kUnclear) << text;
  }
  EXPECT_EQ(Read("from,to,opened\na,b,2020-01-31"), "a b");
}

TEST(Edges, NamesKeepTheirBlanksAndQuotes) {
  for (const auto& [text, edges] : Cases{
           {"Hall,Gate 1\nPark,Gate 2", R"(Hall "Gate 1"; Park "Gate 2")"},
           {"New York\tSan  Jose\t5", R"("New York" "San Jose" 5)"},
           {R"("Hall, the","a ""b""")", R"("Hall, the" "a ""b""")"},
           {"Ko\u0308ln a; K\u00f6ln b", "\"K\u00f6ln\" a; \"K\u00f6ln\" b"},
           {"start,end\nend,far", "end far; start end"},
           {R"(("a b"); c d)", R"(c d; ("a b"))"},
       }) {
    EXPECT_EQ(Read(text), edges) << text;
    EXPECT_EQ(Read(edges), edges);
  }
}

TEST(Edges, NotesNamesInATableThatLookAlike) {
  const auto lookalikes = [](const char* text) { return EdgeList::Parse(text)->lookalikes(); };
  EXPECT_EQ(lookalikes("Hall,Gate\nHALL,Park"), Lookalikes("Hall", "HALL"));
  EXPECT_EQ(lookalikes("hall,gate\nhall.,park"), Lookalikes("hall.", "hall"));
  EXPECT_EQ(lookalikes("Köln,Ulm\nKÖLN,Bonn"), Lookalikes("Köln", "KÖLN"));
  EXPECT_EQ(lookalikes("a,A\nKöln,köl"), std::nullopt);
  EXPECT_EQ(lookalikes("Hall HALL"), std::nullopt);
}

TEST(Edges, RefusesWhatCouldMeanTwoThings) {
  for (const auto& [text, why] : Cases{
           {"4 2\n1 2\n2 4\n", "numbers of nodes and edges"},
           {"4 3 2\n1 2 5\n2 3 5\n1 4 5", "numbers of nodes and edges"},
           {"4,2\n1,2\n2,4\n1,4", "numbers of nodes and edges"},
           {"4 3 2\n1 2 5\n2 3 5\n1 4 5\n1 3", "numbers of nodes and edges"},
           {"4 3\n1 2\n2 3\n1 4\n4 2\n3 1", "numbers of nodes and edges"},
           {"4 5\n1 2 5\n2 3 5\n1 4 5", "numbers of nodes and edges"},
           {"5 1\n1 2 5\n2 3 5\n1 4 5\n4 5 5", "numbers of nodes and edges"},
           {"1 to 2\n2 to 3", "\"to\" could stand between two nodes"},
           {"1\tpp\t2\n1\tpp\t3", "\"pp\" could stand between two nodes"},
           {"1, 2 5\n2, 3 4", "could be a name, or a node and a cost"},
           {"from;to;Kosten\na;b;1,5\nb;c;n/a", "\"Kosten\" holds numbers"},
           {R"({"nodes": [{"id": "A"}, {"id": "B"}], "links": [[0, 1]]})", "not the id of any"},
           {"Road lengths\nfrom,to,cost\na,b,3", "take out a title"},
           {"0 1 1\n1 0 1\n1 1 0", "adjacency matrix"},
           {"a,b,\na,c,2\nc,b,3", "line 1 has an empty cost"},
           {"from,to,cost\na,b,1\nb,c", "line 3 has an empty cost"},
           {"from,to,lanes\na,b,2", "\"lanes\" holds numbers"},
           {"from,to,length,time\na,b,2,3", "could be `cost`"},
           {"a;b;1.500", "thousands separator"},
           {"a -> b\nb c", "line 2: this edge has no direction"},
           {"#a b\nb c", "could be a comment or an edge"},
           {"1,2.0\n2,3", "the nodes \"2\" and \"2.0\""},
           {"1: 2 3\n2: 3", "has a colon or a bracket"},
       }) {
    EXPECT_THAT(Read(text), HasSubstr(why)) << text;
  }
  EXPECT_EQ(Read("from to cost\n4 3 2\n1 2 5\n2 3 5\n1 4 5"), "4 3 2; 1 2 5; 2 3 5; 1 4 5");
}

TEST(Edges, ReadsWhatOnlyResemblesAnotherForm) {
  EXPECT_EQ(Read("5 2\n5 0\n4 0\n4 1\n2 3\n3 1"), "5 2; 5 0; 4 0; 4 1; 2 3; 3 1");
  EXPECT_EQ(Read("4 3\n3 2\n2 1"), "4 3; 3 2; 2 1");
  EXPECT_EQ(Read("1 2\n2 3 5\n3 4 5\n4 1 5"), "1 2 1; 2 3 5; 3 4 5; 4 1 5");
  EXPECT_EQ(Read("1 Hall 2\n2 Park 3"), "1 Hall 2; 2 Park 3");
  EXPECT_EQ(Read("from to cost\n1 Hall 2\n2 Hall 3"), "1 Hall 2; 2 Hall 3");
}

TEST(Edges, SaysWhatIsWrong) {
  for (const auto& [text, why] : Cases{
           {"\n", "there are none"},
           {"a b\nc\n", "line 2: \"c\" is not"},
           {"a b 1 2", "is not `u v`"},
           {"a b -1", "the cost \"-1\""},
           {"a -> b -> c", "an edge with an arrow is"},
           {"a,b\nc,\"d", "line 2: a double quote is never closed"},
           {"p sp 2 2\na 1 2 3", "there are 2 edges, but the file has 1"},
           {"p sp 2 1\na 1 3 3", "line 2: \"3\" is not a node"},
           {"[[1, 2], [2, 3]", "it begins as JSON"},
           {R"({"a": ["b"]})", "its JSON has no edges"},
           {std::string(100'000, '['), "levels deep"},
           {"// made by hand\ndigraph G {\n  a -> b;\n}", "DOT"},
           {"graph { a -- b }", "DOT"},
           {"<?xml version=\"1.0\"?><graphml/>", "GraphML"},
       }) {
    EXPECT_THAT(Read(text), HasSubstr(why)) << text;
  }
}

}  // namespace
}  // namespace puzzled::graph
