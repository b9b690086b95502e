// The metadata tables, cell by cell, for runtime/managed/reflection/Tables.cs. They never change, so no lock is needed.
#include "reflection/failure.h"

namespace monocc::reflection {
namespace {

template <class Read> auto reading(Read read) {
  thread_local std::string message;
  try {
    return read();
  } catch (const Error &error) {
    message = error.what();
  }
  raiseCorrupt(message.c_str());
}

const uint8_t *split(Bytes bytes, int32_t *size) {
  *size = static_cast<int32_t>(bytes.size());
  return bytes.data();
}

uint32_t split(RowRange rows, int32_t *count) {
  *count = static_cast<int32_t>(rows.size());
  return rows[0];
}

} // namespace

extern "C" {

const Metadata *monocc_reflect_tables(AssemblyRecord *assembly) {
  return ask([&](RunningProgram &program) { return &program.assemblyOf(assembly).metadata; });
}

uint32_t monocc_reflect_row_count(const Metadata *tables, Table table) { return tables->rowCount(table); }
uint32_t monocc_reflect_entry_point(const Metadata *tables) { return tables->image().entryPointToken(); }

uint32_t monocc_reflect_number(const Metadata *tables, Column column, uint32_t row) {
  return reading([&] { return tables->number(column, row); });
}

uint32_t monocc_reflect_token(const Metadata *tables, Column column, uint32_t row) {
  return reading([&] { return tables->token(column, row).value; });
}

const char *monocc_reflect_string(const Metadata *tables, Column column, uint32_t row) {
  return reading([&] { return tables->string(column, row).data(); });
}

const uint8_t *monocc_reflect_guid(const Metadata *tables, Column column, uint32_t row) {
  return reading([&] { return tables->guid(column, row).data(); });
}

const uint8_t *monocc_reflect_blob(const Metadata *tables, Column column, uint32_t row, int32_t *size) {
  return reading([&] { return split(tables->blob(column, row).rest(), size); });
}

const uint8_t *monocc_reflect_resource(const Metadata *tables, uint32_t offset, int32_t *size) {
  return reading([&] { return split(tables->image().resource(offset), size); });
}

uint32_t monocc_reflect_list(const Metadata *tables, Column column, uint32_t row, int32_t *count) {
  return reading([&] { return split(tables->list(column, row), count); });
}

uint32_t monocc_reflect_list_owner(const Metadata *tables, Column column, uint32_t member) {
  return reading([&] { return tables->listOwner(column, member); });
}

uint32_t monocc_reflect_owned_rows(const Metadata *tables, Column column, uint32_t owner, int32_t *count) {
  return reading([&] { return split(tables->rowsOwnedBy(column, Token(owner)), count); });
}

/// The text lasts until the thread's next call.
const char16_t *monocc_reflect_user_string(const Metadata *tables, uint32_t token, int32_t *length) {
  thread_local std::u16string text;
  return reading([&] {
    text = tables->userString(Token(token));
    *length = static_cast<int32_t>(text.size());
    return text.data();
  });
}
}

} // namespace monocc::reflection
