#pragma once

#include "core/dataset/records.h"

namespace pal::dataset {

/// Finds where a JSON value ends, in text that comes in pieces. Whether the value is sound is the parser's to say.
class ValueEnd {
public:
    /// How many bytes of the piece belong to the value.
    qsizetype feed(QByteArrayView piece);
    [[nodiscard]] bool found() const { return m_found; }

private:
    qint64 m_depth = 0;
    bool m_inString = false;
    bool m_escaped = false;
    bool m_found = false;
};

/// The members of an object or the items of an array, in order; any other value is one field without a name.
/// Numbers keep their digits.
Result<std::vector<Field>> fieldsOf(QByteArrayView json);

} // namespace pal::dataset
