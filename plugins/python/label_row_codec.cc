#include <cstdint>
#include <cstring>
#include <utility>

#include "plugins/python/state_codec.h"

namespace puzzled::python {
namespace {

class LabelRowCodec final : public StateCodec {
 public:
  void Append(py::handle state, ByteBuffer& bytes) override {
    if (form_ == Form::kUnseen) {
      form_ = PyUnicode_CheckExact(state.ptr()) ? Form::kStr : Form::kTuple;
    }
    if (form_ == Form::kStr) {
      AppendStr(state, bytes);
    } else {
      AppendTuple(state, bytes);
    }
  }

  py::object Read(absl::string_view bytes) const override {
    const auto size = static_cast<Py_ssize_t>(bytes.size() / sizeof(int32_t));
    if (form_ == Form::kStr) {
      return Own(PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, bytes.data(), size));
    }
    py::object tuple = Own(PyTuple_New(size));
    for (Py_ssize_t index = 0; index < size; ++index) {
      int32_t label = 0;
      std::memcpy(&label, bytes.data() + index * sizeof label, sizeof label);
      PyTuple_SET_ITEM(tuple.ptr(), index, Own(PyLong_FromLong(label)).release().ptr());
    }
    return tuple;
  }

 private:
  enum class Form : uint8_t { kUnseen, kStr, kTuple };

  [[noreturn]] static void Refuse(py::handle state) {
    RaiseTypeError(absl::StrCat(
        "with permutes, the states are all tuples of small ints, or all strs, but one is ",
        Shown(state)));
  }

  static void AppendLabel(int32_t label, ByteBuffer& bytes) {
    bytes.Put({reinterpret_cast<const char*>(&label), sizeof label});
  }

  static void AppendStr(py::handle state, ByteBuffer& bytes) {
    if (!PyUnicode_CheckExact(state.ptr())) Refuse(state);
    for (Py_ssize_t index = 0; index < PyUnicode_GET_LENGTH(state.ptr()); ++index) {
      AppendLabel(static_cast<int32_t>(PyUnicode_READ_CHAR(state.ptr(), index)), bytes);
    }
  }

  static void AppendTuple(py::handle state, ByteBuffer& bytes) {
    if (!PyTuple_CheckExact(state.ptr())) Refuse(state);
    for (const py::handle item : py::reinterpret_borrow<py::tuple>(state)) {
      if (!PyLong_CheckExact(item.ptr())) Refuse(state);
      int overflow = 0;
      const int64_t label = PyLong_AsLongLongAndOverflow(item.ptr(), &overflow);
      if (overflow != 0 || !std::in_range<int32_t>(label)) Refuse(state);
      AppendLabel(static_cast<int32_t>(label), bytes);
    }
  }

  Form form_ = Form::kUnseen;  // The start decides.
};

}  // namespace

std::unique_ptr<StateCodec> MakeLabelRowCodec() { return std::make_unique<LabelRowCodec>(); }

}  // namespace puzzled::python
