#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "plugins/python/state_codec.h"
#include "puzzled/internal/store/packing.h"

namespace puzzled::python {
namespace {

// A value begins with one of these bytes. Most parts of most states need no second one.
enum Tag : uint8_t {
  kFirstInteger = 0x00,    // 0 to 127.
  kFirstCharacter = 0x80,  // A str of one character, from a blank to DEL.
  kFirstTuple = 0xE0,      // Of up to 15 items, which follow.
  kInteger = 0xF0,         // Each from here on is followed by a number: the value, or the length.
  kHugeInteger,
  kStr,
  kBytes,
  kTuple,
  kFrozenset,
  kNone,  // With no number.
};

constexpr int kMaxDepth = 1000;

// Python finds True equal to 1, and a named tuple equal to a plain one, so their bytes must be the
// same. Which of them the rules expect to get back is kept here, for each place within a state.
struct Place {
  enum class Bit : uint8_t { kUnseen, kInteger, kBool };

  void Note(size_t value, Bit kind) {
    if (bit == Bit::kUnseen && value <= 1) bit = kind;
  }

  void MakeItems(size_t count) {
    if (count > items.size()) items.resize(count);
  }

  Bit bit = Bit::kUnseen;  // What the first 0 or 1 in this place was.
  py::object tuple_type;
  std::vector<Place> items;  // Those of a frozenset all have the first.
};

// Python has one object for each small int, and knowing them by their addresses saves a call for
// each. It works best if they lie in a row, as they do today.
class SmallIntegers {
 public:
  static constexpr size_t kCount = kFirstCharacter;

  SmallIntegers() {
    for (size_t value = 0; value < kCount; ++value) objects_[value] = py::int_(value);
  }

  const py::object& operator[](size_t value) const { return objects_[value]; }

  // Or kCount, if it is none of these.
  size_t ValueOf(const PyObject* object) const {
    const uintptr_t offset =
        reinterpret_cast<uintptr_t>(object) - reinterpret_cast<uintptr_t>(objects_[0].ptr());
    const size_t value = offset / sizeof(PyLongObject);
    return value < kCount && objects_[value].ptr() == object ? value : kCount;
  }

 private:
  std::array<py::object, kCount> objects_;
};

const SmallIntegers& TheSmallIntegers() {
  static const auto* const kIntegers = new SmallIntegers();
  return *kIntegers;
}

const char* TypeName(py::handle value) { return Py_TYPE(value.ptr())->tp_name; }

[[noreturn]] void RefuseAsState(py::handle value) {
  const char* advice = "";
  if (py::hasattr(value, "__dataclass_fields__")) advice = "; use a named tuple";
  if (py::hasattr(value, "_value_")) advice = "; use an enum's value";
  if (PyList_Check(value.ptr())) advice = "; use a tuple";
  if (PySet_Check(value.ptr())) advice = "; use a frozenset";
  if (PyDict_Check(value.ptr())) advice = "; use a frozenset of its items";
  RaiseTypeError(
      absl::StrCat("a state is made of int, str, bytes, bool, None, tuple and frozenset, "
                   "but ",
                   Shown(value), " is of the type ", TypeName(value), advice));
}

class Writer {
 public:
  explicit Writer(ByteBuffer& bytes) : bytes_(bytes) {}

  void Put(PyObject* value, Place& place, int depth) {
    if (PyLong_CheckExact(value) || PyBool_Check(value)) {
      PutInteger(value, place);
    } else if (PyUnicode_CheckExact(value)) {
      PutStr(Utf8Of(value));
    } else if (PyTuple_Check(value)) {
      PutTuple(value, place, Deeper(depth));
    } else if (value == Py_None) {
      bytes_.PutByte(kNone);
    } else if (PyBytes_CheckExact(value)) {
      PutBytes(kBytes, value);
    } else if (PyFrozenSet_CheckExact(value)) {
      PutFrozenset(value, place, Deeper(depth));
    } else {
      RefuseAsState(value);
    }
  }

 private:
  static int Deeper(int depth) {
    if (depth == kMaxDepth) RaiseTypeError(absl::StrCat("a state is nested over ", depth, " deep"));
    return depth + 1;
  }

  void PutTagged(Tag tag, uint64_t number) {
    bytes_.PutByte(tag);
    internal::packing::PutNumber(number, bytes_);
  }

  void PutInteger(PyObject* integer, Place& place) {
    int overflow = 0;
    const int64_t value = PyLong_AsLongLongAndOverflow(integer, &overflow);
    if (overflow != 0) {
      PutHugeInteger(integer);
      return;
    }
    if (value < 0 || value >= kFirstCharacter) {
      PutTagged(kInteger, value);
      return;
    }
    place.Note(value, PyBool_Check(integer) ? Place::Bit::kBool : Place::Bit::kInteger);
    bytes_.PutByte(value);
  }

  [[gnu::noinline]] void PutHugeInteger(py::handle integer) {
    const size_t size = integer.attr("bit_length")().cast<size_t>() / 8 + 1;
    PutBytes(kHugeInteger,
             integer.attr("to_bytes")(size, "little", py::arg("signed") = true).ptr());
  }

  void PutStr(absl::string_view text) {
    if (text.size() == 1 && text[0] >= ' ') {
      bytes_.PutByte(kFirstCharacter + text[0] - ' ');
      return;
    }
    PutTagged(kStr, text.size());
    bytes_.Put(text);
  }

  void PutBytes(Tag tag, PyObject* bytes) {
    PutTagged(tag, PyBytes_GET_SIZE(bytes));
    bytes_.Put({PyBytes_AS_STRING(bytes), static_cast<size_t>(PyBytes_GET_SIZE(bytes))});
  }

  void PutTuple(PyObject* tuple, Place& place, int depth) {
    if (place.tuple_type.ptr() != reinterpret_cast<PyObject*>(Py_TYPE(tuple))) {
      LearnTupleType(tuple, place);
    }
    const Py_ssize_t size = PyTuple_GET_SIZE(tuple);
    if (size < kInteger - kFirstTuple) {
      bytes_.PutByte(kFirstTuple + size);
    } else {
      PutTagged(kTuple, size);
    }
    place.MakeItems(size);
    for (Py_ssize_t index = PutSmallIntegers(tuple, place); index < size; ++index) {
      Put(PyTuple_GET_ITEM(tuple, index), place.items[index], depth);
    }
  }

  // A quicker way for those that a tuple begins with. Returns how many they are.
  Py_ssize_t PutSmallIntegers(PyObject* tuple, Place& place) {
    const SmallIntegers& integers = TheSmallIntegers();
    const Py_ssize_t size = PyTuple_GET_SIZE(tuple);
    char* const bytes = bytes_.MakeRoom(size);
    Place* const items = place.items.data();
    Py_ssize_t count = 0;
    for (; count < size; ++count) {
      const size_t value = integers.ValueOf(PyTuple_GET_ITEM(tuple, count));
      if (value == SmallIntegers::kCount) break;
      items[count].Note(value, Place::Bit::kInteger);
      bytes[count] = static_cast<char>(value);
    }
    bytes_.Advance(count);
    return count;
  }

  [[gnu::noinline]] static void LearnTupleType(py::handle tuple, Place& place) {
    if (place.tuple_type) {
      const auto earlier = place.tuple_type.attr("__name__").cast<std::string>();
      RaiseTypeError(absl::StrCat(Shown(tuple), " is a ", TypeName(tuple),
                                  ", but another state has a ", earlier,
                                  " in its place; use one of the two types there"));
    }
    if (!PyTuple_CheckExact(tuple.ptr()) && !py::hasattr(tuple, "_fields")) RefuseAsState(tuple);
    place.tuple_type = py::type::of(tuple);
  }

  // Equal sets may list their items in different orders, so these are sorted.
  [[gnu::noinline]] void PutFrozenset(py::handle set, Place& place, int depth) {
    std::vector<std::string> items;
    items.reserve(PySet_GET_SIZE(set.ptr()));
    place.MakeItems(1);
    ByteBuffer unsorted;
    for (const py::handle item : set) {
      const size_t begin = unsorted.size();
      Writer(unsorted).Put(item.ptr(), place.items[0], depth);
      items.emplace_back(unsorted.bytes().substr(begin));
    }
    std::ranges::sort(items);
    PutTagged(kFrozenset, items.size());
    for (const std::string& item : items) bytes_.Put(item);
  }

  ByteBuffer& bytes_;
};

class Reader {
 public:
  explicit Reader(absl::string_view bytes)
      : next_(reinterpret_cast<const uint8_t*>(bytes.data())) {}

  py::object Take(const Place& place) {
    const uint8_t tag = *next_;
    ++next_;
    if (tag <= 1 && place.bit == Place::Bit::kBool) return py::bool_(tag == 1);
    if (tag < kFirstCharacter) return TheSmallIntegers()[tag];
    if (tag < kFirstTuple) return Own(PyUnicode_FromOrdinal(tag - kFirstCharacter + ' '));
    if (tag < kInteger) return TakeTuple(tag - kFirstTuple, place);
    if (tag == kNone) return py::none();
    const auto number = static_cast<int64_t>(internal::packing::TakeNumber(next_));
    if (tag == kInteger) return Own(PyLong_FromLongLong(number));
    if (tag == kStr) return Own(PyUnicode_FromStringAndSize(Skip(number), number));
    if (tag == kTuple) return TakeTuple(number, place);
    if (tag == kFrozenset) return TakeFrozenset(number, place);
    py::object bytes = Own(PyBytes_FromStringAndSize(Skip(number), number));
    if (tag == kBytes) return bytes;
    return py::int_().attr("from_bytes")(bytes, "little", py::arg("signed") = true);
  }

 private:
  const char* Skip(int64_t bytes) {
    return reinterpret_cast<const char*>(std::exchange(next_, next_ + bytes));
  }

  py::object TakeTuple(Py_ssize_t size, const Place& place) {
    py::object tuple = Own(PyTuple_New(size));
    for (Py_ssize_t index = 0; index < size; ++index) {
      PyTuple_SET_ITEM(tuple.ptr(), index, Take(place.items.at(index)).release().ptr());
    }
    auto* const type = reinterpret_cast<PyTypeObject*>(place.tuple_type.ptr());
    if (type == &PyTuple_Type) return tuple;
    return Own(PyTuple_Type.tp_new(type, py::make_tuple(tuple).ptr(), nullptr));
  }

  py::object TakeFrozenset(Py_ssize_t size, const Place& place) {
    py::object set = Own(PyFrozenSet_New(nullptr));
    for (Py_ssize_t index = 0; index < size; ++index) {
      if (PySet_Add(set.ptr(), Take(place.items.at(0)).ptr()) != 0) throw py::error_already_set();
    }
    return set;
  }

  const uint8_t* next_;
};

class AnyStateCodec final : public StateCodec {
 public:
  void Append(py::handle state, ByteBuffer& bytes) override {
    Writer(bytes).Put(state.ptr(), root_, 0);
  }

  py::object Read(absl::string_view bytes) const override { return Reader(bytes).Take(root_); }

 private:
  Place root_;
};

}  // namespace

std::unique_ptr<StateCodec> MakeAnyStateCodec() { return std::make_unique<AnyStateCodec>(); }

}  // namespace puzzled::python
