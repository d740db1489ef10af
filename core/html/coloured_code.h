#pragma once

#include "core/html/page.h"
#include "core/protocol/job.h"

#include <QList>

namespace pal {

/// A program in colour, a line at a time, so that a page can put things between the lines.
class ColouredCode {
public:
    /// Its lines end in LF. It need not be valid.
    ColouredCode(const QString& program, Language language);

    [[nodiscard]] int lineCount() const { return static_cast<int>(m_lines.size()); }
    /// `line` counts from 1.
    void write(Page& page, int line) const;

private:
    struct Piece {
        QString text;
        const char* style = nullptr;
    };

    void add(const QString& text, const char* style);

    QList<QList<Piece>> m_lines;
};

} // namespace pal
