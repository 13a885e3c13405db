#include "plugins/python/rules.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <new>
#include <stdexcept>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "plugins/python/loop_watch.h"
#include "plugins/python/picture.h"
#include "plugins/python/state_codec.h"

namespace puzzled::python {
namespace {

// One that 64 bits cannot hold becomes the nearest that they can.
int64_t Saturated(py::handle integer) {
  int overflow = 0;
  const int64_t value = PyLong_AsLongLongAndOverflow(integer.ptr(), &overflow);
  if (overflow == 0) return value;
  return overflow > 0 ? kDeadEnd : -kDeadEnd;
}

// Of a bound or a guess. A fraction is rounded down, and infinity is a dead end.
int64_t WholeNumber(py::handle number, const char* member) {
  if (PyIndex_Check(number.ptr()) != 0) return Saturated(Own(PyNumber_Index(number.ptr())));
  if (PyFloat_Check(number.ptr()) == 0 || std::isnan(PyFloat_AS_DOUBLE(number.ptr()))) {
    RaiseTypeError(absl::StrCat(member, " must return a number, and it gave ", Shown(number)));
  }
  constexpr double kHuge = 0x1p62;
  const double value = std::floor(PyFloat_AS_DOUBLE(number.ptr()));
  return value >= kHuge ? kDeadEnd : static_cast<int64_t>(std::max(value, -kHuge));
}

// Any object has a truth, but None is a forgotten `return`, and a method or a generator is a
// forgotten call.
bool TruthOf(const py::object& answer) {
  if (PyNumber_Check(answer.ptr()) == 0) {
    RaiseTypeError("is_goal must return True or False, and it gave " + Shown(answer));
  }
  return py::bool_(answer);
}

// With a goal of another type, such as a set of goals, every instance would seem unsolvable.
void CheckGoal(py::handle goal, py::handle start) {
  const auto kind = [](py::handle state) {
    if (PyTuple_Check(state.ptr()) != 0) return &PyTuple_Type;
    return PyLong_Check(state.ptr()) != 0 ? &PyLong_Type : Py_TYPE(state.ptr());
  };
  if (start.is_none() || kind(goal) == kind(start)) return;
  RaiseTypeError(absl::StrCat("goal must return one state like the start, ", Shown(start),
                              ", and it gave ", Shown(goal),
                              "; for any other goals, write is_goal"));
}

py::tuple MeasuresIn(const py::object& guess) {
  if (PyTuple_Check(guess.ptr()) == 0) return py::make_tuple(guess);
  const size_t size = py::len(guess);
  if (size == 0 || size > internal::kMaxMeasures) {
    RaiseTypeError("guess must return a number or a tuple of up to four, and it gave " +
                   Shown(guess));
  }
  return py::reinterpret_borrow<py::tuple>(guess);
}

bool IsTupleOf(Py_ssize_t size, PyObject* value) {
  return PyTuple_Check(value) != 0 && PyTuple_GET_SIZE(value) == size;
}

// After the state (0, 5), `yield 3, 5` could be read as a move called 5 to the state 3.
bool IsBareState(PyObject* move, PyObject* from) {
  const Py_ssize_t size = PyTuple_GET_SIZE(move);
  if (PyTuple_Check(PyTuple_GET_ITEM(move, 0)) != 0 || !IsTupleOf(size, from)) return false;
  for (Py_ssize_t index = 0; index < size; ++index) {
    const PyTypeObject* const type = Py_TYPE(PyTuple_GET_ITEM(from, index));
    if (Py_TYPE(PyTuple_GET_ITEM(move, index)) != type) return false;
  }
  return true;
}

// The moves of one state. They are gathered first, so that the engine takes them without the GIL.
class MoveList {
 public:
  void Add(py::handle move, py::handle from, bool has_costs, StateCodec& codec) {
    const bool has_cost = IsTupleOf(3, move.ptr());
    if (!has_cost && !IsTupleOf(2, move.ptr())) {
      Refuse(move, has_costs ? "a move is the next state, a name and a cost"
                             : "a move is the next state and a name");
    }
    if (IsBareState(move.ptr(), from.ptr())) {
      RaiseTypeError(absl::StrCat("a move is the next state and a name, but ", Shown(move),
                                  " looks like a state alone"));
    }
    if (has_cost && !has_costs) {
      Refuse(move, "a move has a third item, its cost, only with @puzzled.plugin(costs=True)");
    }
    codec.Append(PyTuple_GET_ITEM(move.ptr(), 0), bytes_);
    const size_t name_begin = bytes_.size();
    AppendName(move);
    entries_.push_back({name_begin, bytes_.size(), has_cost ? CostOf(move) : 1});
  }

  void ForEach(Rules::VisitMove visit) const {
    const char* const bytes = bytes_.bytes().data();
    size_t begin = 0;
    for (const Entry& entry : entries_) {
      const absl::string_view next(bytes + begin, entry.name_begin - begin);
      const absl::string_view name(bytes + entry.name_begin, entry.end - entry.name_begin);
      visit(next, Cost(entry.cost), name);
      begin = entry.end;
    }
  }

 private:
  struct Entry {
    size_t name_begin;
    size_t end;
    Steps cost;
  };

  [[noreturn]] static void Refuse(py::handle move, const char* rule) {
    RaiseTypeError(absl::StrCat(rule, ", but this one is ", Shown(move)));
  }

  void AppendName(py::handle move) {
    PyObject* const name = PyTuple_GET_ITEM(move.ptr(), 1);
    if (PyUnicode_Check(name) != 0 && PyUnicode_GET_LENGTH(name) > 0) {
      bytes_.Put(Utf8Of(name));
    } else if (PyLong_CheckExact(name)) {
      constexpr size_t kMaxDigits = 20;
      char* const digits = bytes_.MakeRoom(kMaxDigits);
      bytes_.Advance(std::to_chars(digits, digits + kMaxDigits, Saturated(name)).ptr - digits);
    } else {
      Refuse(move, "a move's second item is its name, a word or an int");
    }
  }

  static Steps CostOf(py::handle move) {
    PyObject* const cost = PyTuple_GET_ITEM(move.ptr(), 2);
    const Steps value = PyLong_Check(cost) != 0 ? Saturated(cost) : -1;
    if (value < 0) Refuse(move, "a move's third item is its cost, an int from 0 up");
    return value;
  }

  ByteBuffer bytes_;
  absl::InlinedVector<Entry, 16> entries_;
};

// A bound method, or None if the class lacks it.
struct Member {
  Member(py::handle instance, const char* member_name)
      : name(member_name), method(instance.attr("methods").attr("get")(name)) {}

  bool exists() const { return !method.is_none(); }
  py::object operator()(py::handle state) const {
    rules_called.store(rules_called.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
    return Own(PyObject_CallOneArg(method.ptr(), state.ptr()));
  }

  const char* name;
  py::object method;
};

class InstanceRules final : public Rules {
 public:
  InstanceRules(py::handle instance, const Description& description)
      : instance_(py::reinterpret_borrow<py::object>(instance)),
        has_costs_(description.has_costs),
        codec_(description.permutes ? MakeLabelRowCodec() : MakeAnyStateCodec()),
        start_(StateFrom({instance, "start"})),
        goal_(StateFrom({instance, "goal"}, start_)) {
    if (guess_.exists()) {
      measures_ =
          Ask(guess_, start_, [](const py::object& guess) { return MeasuresIn(guess).size(); });
    }
  }

  const std::string& start() const override { return start_; }
  const std::string& goal() const override { return goal_; }
  size_t measures() const override { return measures_; }

  bool IsGoal(absl::string_view state) const override {
    if (!is_goal_.exists()) return state == goal_;
    return Ask(is_goal_, state, TruthOf);
  }

  void Moves(absl::string_view state, VisitMove visit) const override {
    ListMoves(state).ForEach(visit);
  }

  std::string Text(absl::string_view state) const override {
    return Ask(text_, state, [](const py::object& text) {
      if (PyUnicode_Check(text.ptr()) == 0) {
        RaiseTypeError("text must return a str, and it gave " + Shown(text));
      }
      return std::string(Utf8Of(text));
    });
  }

  Steps LowerBound(absl::string_view state) const override {
    return Ask(lower_bound_, state,
               [&](const py::object& bound) { return WholeNumber(bound, lower_bound_.name); });
  }

  internal::Guess Guess(absl::string_view state) const override {
    return Ask(guess_, state, [&](const py::object& given) {
      internal::Guess guess = {};
      const py::tuple measures = MeasuresIn(given);
      for (size_t index = 0; index < measures.size(); ++index) {
        guess[index] = internal::ClampMeasure(WholeNumber(measures[index], guess_.name));
      }
      return guess;
    });
  }

  Picture Draw(absl::string_view state) const override { return Ask(draw_, state, ToPicture); }

  std::string Canonical(absl::string_view state) const override {
    if (!canonical_.exists()) return std::string(state);
    return Ask(canonical_, state, [&](const py::object& canonical) { return BytesOf(canonical); });
  }

 private:
  std::string BytesOf(py::handle state) const {
    ByteBuffer buffer;
    codec_->Append(state, buffer);
    return std::string(buffer.bytes());
  }

  // The start, or given that, the goal.
  std::string StateFrom(const Member& member, absl::string_view start = "") const {
    if (!member.exists()) return "";
    try {
      const py::object state = member.method();
      if (!start.empty()) CheckGoal(state, codec_->Read(start));
      return BytesOf(state);
    } catch (const py::error_already_set& error) {
      ThrowMistake(instance_, member.name, error);
    }
  }

  // Calls a member on a state, and returns `convert(result)`.
  template <typename Convert>
  std::invoke_result_t<Convert, py::object> Ask(const Member& member, absl::string_view bytes,
                                                Convert convert) const {
    const py::gil_scoped_acquire gil;
    const py::object state = codec_->Read(bytes);
    try {
      return convert(member(state));
    } catch (const py::error_already_set& error) {
      ThrowMistake(instance_, member.name, error, py::make_tuple(state));
    }
  }

  MoveList ListMoves(absl::string_view bytes) const {
    const py::gil_scoped_acquire gil;
    const py::object state = codec_->Read(bytes);
    py::object moves = py::none();
    try {
      moves = moves_(state);
      if (moves.is_none()) RaiseTypeError("moves must yield the moves, and it returned None");
      MoveList list;
      for (const py::handle move : moves) list.Add(move, state, has_costs_, *codec_);
      return list;
    } catch (const py::error_already_set& error) {
      ThrowMistake(instance_, moves_.name, error, py::make_tuple(state), moves);
    }
  }

  const py::object instance_;
  const Member is_goal_{instance_, "is_goal"};
  const Member moves_{instance_, "moves"};
  const Member text_{instance_, "text"};
  const Member lower_bound_{instance_, "lower_bound"};
  const Member guess_{instance_, "guess"};
  const Member draw_{instance_, "draw"};
  const Member canonical_{instance_, "canonical"};
  const bool has_costs_;
  const std::unique_ptr<StateCodec> codec_;
  const std::string start_;
  const std::string goal_;
  size_t measures_ = 0;
};

}  // namespace

std::shared_ptr<const Rules> MakeRules(py::handle instance, const Description& description) {
  const auto destroy = [](const Rules* rules) {
    const py::gil_scoped_acquire gil;
    delete rules;
  };
  return {new InstanceRules(instance, description), destroy};
}

void ThrowMistake(py::handle instance, const char* member, const py::error_already_set& error,
                  const py::tuple& states, py::handle moves) {
  if (error.matches(PyExc_MemoryError)) throw std::bad_alloc();
  if (error.trace()) PyException_SetTraceback(error.value().ptr(), error.trace().ptr());
  const py::object summary = instance.attr("report")(error.value(), member, states, moves);
  throw std::runtime_error(summary.cast<std::string>());
}

}  // namespace puzzled::python
