#include <fcntl.h>

#include "absl/strings/str_cat.h"
#include "tests/end_to_end/matchers.h"

namespace puzzled::testing {
namespace {

Finished Replay(const Words& arguments, const std::string& input = "") {
  return RunProgram(Puzzle(Words{"replay"} + arguments), input);
}

// SOLVER.in is in the solver's default format, and SOLVER.FORMAT.in in another.
TEST(Replay, AnswersEveryCaseByteForByte) {
  int samples = 0;
  for (const auto& entry : std::filesystem::directory_iterator("samples")) {
    std::filesystem::path path = entry.path();
    if (path.extension() != ".in") continue;
    Words arguments = {path.stem().stem(), path};
    if (path.stem().has_extension()) {
      arguments.push_back("--format=" + path.stem().extension().string().substr(1));
    }
    EXPECT_THAT(Replay(arguments), Prints(ReadFile(path.replace_extension(".ans")))) << path;
    ++samples;
  }
  EXPECT_GE(samples, 4);
}

TEST(Replay, ReadsStandardInputAndSeveralFiles) {
  EXPECT_THAT(Replay({"catch-that-cow"}, "5 17\n17 5"), Prints("4\n12\n"));
  EXPECT_THAT(Replay({"prime-path", "samples/prime-path.in", "-"}, "1\n100003 294001\n"),
              Prints("6\n7\n0\nImpossible\n"));
  EXPECT_THAT(Replay({"catch-that-cow"}, ""), Prints(""));
}

TEST(Replay, GivesTheCleanFilesOutputForAnUntidyOne) {
  EXPECT_THAT(Replay({"knight-moves"}, "\xEF\xBB\xBFSample Input\r\nE2E4\x1A"),
              Fails(0, "Sample Input", "To get from e2 to e4 takes 2 knight moves.\n"));
  EXPECT_THAT(Replay({"remainder"}, "−１;12;10"), Prints("2\n*+\n"));
}

TEST(Replay, NamesABinaryByteThatFollowsABadFirstValue) {
  EXPECT_THAT(Replay({"knight-moves", "--keep-going"}, std::string("one two\0three", 13)),
              Fails(2, "this is a binary file"));
}

TEST(Replay, ReadsWindows1252AndUtf16EvenInTheSandbox) {
  const std::string utf16("R\0\x19\x20", 4);
  for (const std::string& file : Words{"R\u2019", "R\x92", "\xFF\xFE" + utf16}) {
    EXPECT_THAT(Replay({"pocket-cube", "--format=lines", "--sandbox"}, file), Prints("1\n"));
  }
  const Finished typed = RunPuzzle({"solve", "pocket-cube", "R' U"});
  EXPECT_THAT(RunPuzzle({"solve", "pocket-cube", "R\x92 U"}), Prints(typed.out));
}

TEST(Replay, EverySolverHasTheLinesFormat) {
  const Words lines = {"knight-moves", "--format", "lines"};
  EXPECT_THAT(Replay(lines, "a1 h8\r\n\n1,1 to=2,2 width=3 height=3\na1 d2 blocked=“c2 f1”"),
              Prints("6\n-1\n2\n"));
  EXPECT_THAT(Replay(lines, "a1 h8\na1\n"), Fails(2, "<stdin>:2: to: a value is required", "6\n"));
}

TEST(Replay, StopsAtABadCaseAfterEveryEarlierAnswer) {
  const TemporaryFolder folder;
  const std::string file = folder.Write("bad.in", "3\n1033 8179\n\n1034 8179\n1033 1033\n");
  EXPECT_EQ(Replay({"prime-path", file}),
            (Finished{2, "6\n", file + ":4: from: 1034 is not prime\n"}));
  EXPECT_THAT(Replay({"prime-path"}, "1\n1033 101\n"),
              Fails(2, "<stdin>:2: to: 101 and 1033 differ in length"));
  EXPECT_THAT(Replay({"prime-path"}, ""), Fails(2, "<stdin>:1: the file is empty"));
  EXPECT_THAT(Replay({"knight-moves"}, "a1 a9\n"),
              Fails(2, "<stdin>:1: to: a9 is off the 8x8 board"));
  EXPECT_THAT(Replay({"remainder"}, "2 2 2\n0 0 0\n2 2 2\n"),
              Fails(2, "<stdin>:3: there is more after", "0\n"));
  EXPECT_THAT(Replay({"remainder"}, "5 0 0\n"), Fails(2, "<stdin>:1: k: 0 is out of range"));
  EXPECT_THAT(Replay({"remainder", BuildPath("bin/puzzle")}),
              Fails(2, ":1: this is a binary file"));
}

TEST(Replay, LosesNothingInAFileOfManyBlocks) {
  constexpr int kCases = 1'000'000;  // More, each way, than gRPC would buffer.
  const Finished finished = Replay({"knight-moves"}, Repeated("a1       h8\n", kCases) + "a1 h9\n" +
                                                         Repeated("a1 a1\n", kCases));
  EXPECT_EQ(finished.status, 2);
  EXPECT_EQ(finished.err, absl::StrCat("<stdin>:", kCases + 1, ": to: h9 is off the 8x8 board\n"));
  EXPECT_TRUE(finished.out == Repeated("To get from a1 to h8 takes 6 knight moves.\n", kCases));
}

TEST(Replay, RefusesEndlessInputWithoutReadingItAll) {
  EXPECT_THAT(Replay({"catch-that-cow", "/dev/zero"}),
              Fails(2, "/dev/zero:1: this is a binary file"));
  Process process(Puzzle({"replay", "catch-that-cow"}));
  process.Type("5 17\n" + std::string(1000, '9'));
  EXPECT_THAT(process.Wait(), Fails(2, "<stdin>:2: \"9999", "4\n"));
}

TEST(Replay, NamesAFileThatItCannotRead) {
  EXPECT_THAT(Replay({"prime-path", "samples/prime-path.in", "missing.in"}),
              Fails(2, "missing.in: No such file", "6\n7\n0\n"));
  EXPECT_THAT(
      RunProgram(Words{"sh", "-c", "exec \"$@\" <&-", "sh"} + Puzzle({"replay", "prime-path"})),
      Fails(2, "<stdin>: Bad file descriptor"));
  EXPECT_THAT(Replay({"prime-path", "/proc/self/mem"}),
              Fails(2, "/proc/self/mem: Input/output error"));
}

TEST(Replay, AnswersCasesAsTheyArriveAndSpendsNoBudgetWaiting) {
  Process process(Puzzle({"replay", "remainder", "--timeout", "100ms"}));
  process.Type("-1 12 10\n");
  ASSERT_TRUE(Eventually([&] { return process.out() == "2\n*+\n"; }));
  // Past the time limit and the daemon's margin.
  EXPECT_FALSE(Eventually([&] { return process.HasEnded(); }, std::chrono::seconds(1)));
  process.Type("2 2\n2\n");
  ASSERT_TRUE(Eventually([&] { return process.out() == "2\n*+\n0\n"; }));
  EXPECT_THAT(process.Finish(), Prints("2\n*+\n0\n"));
}

TEST(Replay, ACaseThatReachesALimitIsAnErrorWithItsLine) {
  const std::string input = "-1 12 10\n\n123456787 999002449 31608\n2 2 2\n";
  EXPECT_THAT(Replay({"remainder", "--max-memory", "1M"}, input),
              Fails(3, "<stdin>:3: the memory limit of 1 MiB was reached", "2\n*+\n"));
  const TemporaryFolder folder;
  folder.Copy(TestPlugin("rogue"));
  EXPECT_THAT(Replay({"rogue", "--plugin-dir", folder.path(), "--timeout", "200ms"},
                     "nothing\ndawdle\nnothing\n"),
              Fails(3, "<stdin>:2: the time limit of 200ms was reached", "1\n"));
}

TEST(Replay, ARefusalWithNoMessageIsNoLimit) {
  const TemporaryFolder folder;
  folder.Copy(TestPlugin("rogue"));
  const Finished finished =
      Replay({"rogue", "--plugin-dir", folder.path(), "--keep-going"}, "nothing\nrefuse-mutely\n");
  EXPECT_EQ(finished.out, "1\n?\n");
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.err, Not(HasSubstr("limit")));
}

TEST(Replay, ACaseWithABoundGoesOnInTheMemoryThatItHas) {
  const std::string input = "3\n1033 8179\n100000000000000003 999999999999999989\n1033 1033\n";
  EXPECT_THAT(Replay({"prime-path"}, input), Prints("6\n21\n0\n"));
  EXPECT_THAT(Replay({"prime-path", "--max-memory", "1M"}, input), Prints("6\n21\n0\n"));
}

TEST(Replay, AFailedWriteIsAnError) {
  const Words command = Puzzle({"replay", "prime-path", "samples/prime-path.in"});
  const FileDescriptor full(open("/dev/full", O_WRONLY | O_CLOEXEC));
  EXPECT_THAT(Process(command, {.out = full.get()}).Finish(),
              Fails(2, "cannot write to standard output: No space left"));
  const FileDescriptor broken = std::move(MakePipe().value().write_end);
  EXPECT_THAT(Process(command, {.out = broken.get()}).Finish(), Fails(2, "Broken pipe"));
  EXPECT_THAT(RunProgram(Words{"sh", "-c", "exec \"$@\" >&-", "sh"} + command),
              Fails(2, "Bad file descriptor"));
}

TEST(Replay, ExpectNamesTheFirstCaseThatDiffers) {
  const TemporaryFolder folder;
  const auto expecting = [&](const std::string& answers) {
    return Replay({"remainder", "--expect", folder.Write("ans", answers)},
                  "2 2 2\n\n-1 12 10\n1 2 1\n");
  };
  const std::string ans = folder.path() / "ans";
  const std::string all = "0\n2\n*+\n1\n+\n";
  EXPECT_THAT(expecting(all), Prints(all));
  EXPECT_THAT(expecting("\xEF\xBB\xBF"
                        "0 \r\n\r\n2\r\n*+\r\n1\r\n+"),
              Prints(all));
  EXPECT_THAT(expecting("0\n2\n*-\n1\n%\n"),
              Fails(1,
                    "<stdin>:3: case 2 differs: the answer is \"2 *+\", but " + ans +
                        ":2 has \"2 *-\": it ends at 4/0, which is no goal\n",
                    "0\n2\n*+\n"));
  EXPECT_THAT(expecting("0\n2\n*+\n"),
              Fails(1, "case 3 differs: the answer is \"1 +\", but " + ans + " has no more", all));
  EXPECT_THAT(expecting(all + "7\n"), Fails(1, ans + ":6 goes on with \"7\"", all));
}

TEST(Replay, ExpectCountsCasesAcrossBlocks) {
  const TemporaryFolder folder;
  const std::string answers = folder.Write("ans", Repeated("4\n", 199'999) + "5\n");
  const Finished finished =
      Replay({"catch-that-cow", "--expect", answers}, Repeated("5 17\n", 300'000));
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, HasSubstr("<stdin>:200000: case 200000 differs"));
}

}  // namespace
}  // namespace puzzled::testing
