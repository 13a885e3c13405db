#include "daemon/catalog/elf_check.h"

#include <elf.h>

#include <bit>
#include <cstdint>
#include <cstring>

#include "absl/strings/match.h"

namespace puzzled::daemon {
namespace {

bool Holds(absl::string_view file, uint64_t offset, uint64_t size) {
  return offset <= file.size() && size <= file.size() - offset;
}

// Whether a table of `count` entries is in the file, and `is_whole` holds for each.
template <typename Entry>
bool IsWholeTable(absl::string_view file, uint64_t offset, uint16_t count, auto is_whole) {
  if (!Holds(file, offset, count * sizeof(Entry))) return false;
  for (size_t i = 0; i < count; ++i) {
    Entry entry{};
    std::memcpy(&entry, file.data() + offset + i * sizeof entry, sizeof entry);
    if (!is_whole(entry)) return false;
  }
  return true;
}

absl::Status CutShort() {
  return absl::InvalidArgumentError("the file is truncated: it may be only half copied");
}

Elf64_Ehdr HeaderOf(absl::string_view file) {
  static_assert(sizeof(Elf64_Ehdr) == kElfHeaderSize);
  Elf64_Ehdr header{};
  std::memcpy(&header, file.data(), sizeof header);
  return header;
}

}  // namespace

absl::Status CheckElfHeader(absl::string_view start, uint64_t file_size) {
  if (start.empty()) return absl::InvalidArgumentError("the file is empty");
  if (!absl::StartsWith(start, ELFMAG)) return absl::InvalidArgumentError("it is not an ELF file");
  if (start.size() < kElfHeaderSize) return CutShort();
  const Elf64_Ehdr header = HeaderOf(start);

  constexpr int kByteOrder = std::endian::native == std::endian::little ? ELFDATA2LSB : ELFDATA2MSB;
  if (header.e_ident[EI_CLASS] != ELFCLASS64 || header.e_ident[EI_DATA] != kByteOrder) {
    return absl::InvalidArgumentError("it was built for another kind of machine");
  }
  if (header.e_type != ET_DYN) return absl::InvalidArgumentError("it is not a shared library");
  return header.e_shoff <= file_size ? absl::OkStatus() : CutShort();
}

absl::Status CheckElf(absl::string_view file) {
  if (absl::Status status = CheckElfHeader(file, file.size()); !status.ok()) return status;
  const Elf64_Ehdr header = HeaderOf(file);
  const bool segments = IsWholeTable<Elf64_Phdr>(
      file, header.e_phoff, header.e_phnum,
      [&](const Elf64_Phdr& segment) { return Holds(file, segment.p_offset, segment.p_filesz); });
  // The section table comes last, so a file that has room made for it but is still being filled
  // shows zeros there.
  int empty_sections = 0;
  const bool sections = IsWholeTable<Elf64_Shdr>(
      file, header.e_shoff, header.e_shnum, [&](const Elf64_Shdr& section) {
        if (section.sh_type == SHT_NULL) return ++empty_sections == 1;
        return section.sh_type == SHT_NOBITS || Holds(file, section.sh_offset, section.sh_size);
      });
  return segments && sections ? absl::OkStatus() : CutShort();
}

}  // namespace puzzled::daemon
