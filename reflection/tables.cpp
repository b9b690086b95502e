// The metadata tables, cell by cell, for runtime/managed/reflection/Tables.cs. Any thread may read them at any time.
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

RowList listOf(RowRange rows) { return {rows.begin().list, rows.begin().position, rows.size()}; }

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

void monocc_reflect_list(const Metadata *tables, Column column, uint32_t row, RowList *rows) {
  *rows = reading([&] { return listOf(tables->list(column, row)); });
}

uint32_t monocc_reflect_list_owner(const Metadata *tables, Column column, uint32_t member) {
  return reading([&] { return tables->listOwner(column, member); });
}

void monocc_reflect_owned_rows(const Metadata *tables, Column column, uint32_t owner, RowList *rows) {
  *rows = reading([&] { return listOf(tables->rowsOwnedBy(column, Token(owner))); });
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
