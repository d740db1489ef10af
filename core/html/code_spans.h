#pragma once

#include "core/protocol/job.h"

#include <QList>
#include <QString>

namespace pal {

struct CodeSpan {
    enum class Kind : std::uint8_t { Comment, String, Keyword, Number, Call };

    Kind kind = Kind::Comment;
    qsizetype start = 0;
    qsizetype length = 0;
};

/// The parts of a program that take a colour, in order. It need not be valid.
QList<CodeSpan> codeSpans(const QString& program, Language language);

} // namespace pal
