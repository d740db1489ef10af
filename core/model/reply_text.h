#pragma once

#include "core/model/program_end.h"

#include <QStringList>

#include <optional>

namespace pal {

/// Leaves out what stands in <think> tags and their like. If the first tag is a closing one, all before it is
/// reasoning, and so is all after a tag that is never closed.
QString withoutReasoning(const QString& text);

/// The text up to the first stop that is not inside reasoning. A line break in a stop matches CRLF too.
QString cutAtStops(const QString& text, const QStringList& stops);

/// A reply that arrives in pieces and ends at its first stop. No piece makes it read the earlier ones again.
class ReplyText {
public:
    /// With `endsWithProgram`, the line on which the model begins to invent output counts as a stop.
    explicit ReplyText(QStringList stops, bool endsWithProgram = false);

    void append(QStringView piece);
    /// Nothing more will come, so an end that only looked like the start of a stop is text after all.
    void finish();

    /// All but an end that may yet turn out to be a stop or a tag.
    [[nodiscard]] QString settled() const { return m_text.first(m_settled); }
    [[nodiscard]] const QString& outsideReasoning() const { return m_outsideReasoning; }
    [[nodiscard]] qsizetype size() const { return m_settled; }
    [[nodiscard]] bool reachedStop() const { return m_reachedStop; }
    [[nodiscard]] bool inReasoning() const { return !m_closingTag.isEmpty(); }

private:
    bool advanceInReasoning();
    bool advanceOutsideReasoning();
    void watchLine();
    void stopAt(qsizetype end);
    void scan();

    QStringList m_stops;
    std::optional<ProgramEnd> m_programEnd;
    QString m_text;
    QString m_outsideReasoning;
    QStringView m_closingTag; ///< What ends the present reasoning.
    qsizetype m_settled = 0;
    qsizetype m_lineStart = 0; ///< Of the last line outside reasoning.
    bool m_sawTag = false;
    bool m_inGapAfterReasoning = false;
    bool m_reachedStop = false;
    bool m_finished = false;
};

} // namespace pal
