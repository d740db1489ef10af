#include "core/model/reply_text.h"

#include <algorithm>
#include <array>

namespace pal {
namespace {

struct TagPair {
    QStringView opening;
    QStringView closing;
};

constexpr std::array reasoningTags{
    TagPair{u"<think>", u"</think>"},
    TagPair{u"<thinking>", u"</thinking>"},
    TagPair{u"<thought>", u"</thought>"},
    TagPair{u"<reasoning>", u"</reasoning>"},
};

enum class Fit { No, SoFar, Whole };

Fit fitAtStart(QStringView text, QStringView pattern) {
    qsizetype at = 0;
    for (const QChar wanted : pattern) {
        if (wanted == '\n' && at < text.size() && text[at] == '\r') {
            ++at;
        }
        if (at == text.size()) {
            return Fit::SoFar;
        }
        if (text[at++] != wanted) {
            return Fit::No;
        }
    }
    return Fit::Whole;
}

struct Tag {
    Fit fit = Fit::No;
    QStringView text;
    QStringView closedBy; ///< Empty for a closing tag.
};

Tag tagAt(QStringView text, qsizetype at) {
    const bool startsAStringLiteral = at > 0 && (text[at - 1] == '"' || text[at - 1] == '\'');
    if (text[at] != '<' || startsAStringLiteral) {
        return {};
    }
    for (const auto& [opening, closing] : reasoningTags) {
        if (const Fit fit = fitAtStart(text.sliced(at), opening); fit != Fit::No) {
            return {fit, opening, closing};
        }
        if (const Fit fit = fitAtStart(text.sliced(at), closing); fit != Fit::No) {
            return {fit, closing, {}};
        }
    }
    return {};
}

/// Where the next tag stands if it is a closing one, or else -1.
qsizetype unopenedReasoningEnd(QStringView text, qsizetype from) {
    for (qsizetype at = from; at < text.size(); ++at) {
        if (const Tag tag = tagAt(text, at); tag.fit == Fit::Whole) {
            return tag.closedBy.isEmpty() ? at : -1;
        }
    }
    return -1;
}

ReplyText wholeReply(const QString& text, const QStringList& stops) {
    ReplyText reply(stops);
    reply.append(text);
    reply.finish();
    return reply;
}

} // namespace

QString withoutReasoning(const QString& text) {
    return wholeReply(text, {}).outsideReasoning();
}

QString cutAtStops(const QString& text, const QStringList& stops) {
    return wholeReply(text, stops).settled();
}

ReplyText::ReplyText(QStringList stops, bool endsWithProgram)
    : m_stops(std::move(stops)), m_programEnd(endsWithProgram ? std::optional(ProgramEnd()) : std::nullopt) {
    m_stops.removeAll(QString());
    m_stops.replaceInStrings("\r\n", "\n");
}

void ReplyText::append(QStringView piece) {
    if (!m_reachedStop) {
        m_text += piece;
        scan();
    }
}

void ReplyText::finish() {
    m_finished = true;
    scan();
}

void ReplyText::scan() {
    while (m_settled < m_text.size() && !m_reachedStop) {
        if (!(inReasoning() ? advanceInReasoning() : advanceOutsideReasoning())) {
            return;
        }
    }
}

bool ReplyText::advanceInReasoning() {
    const Fit fit = fitAtStart(QStringView(m_text).sliced(m_settled), m_closingTag);
    if (fit == Fit::SoFar && !m_finished) {
        return false;
    }
    m_settled += fit == Fit::Whole ? std::exchange(m_closingTag, {}).size() : 1;
    m_lineStart = m_settled;
    return true;
}

bool ReplyText::advanceOutsideReasoning() {
    const Tag tag = tagAt(m_text, m_settled);
    if (tag.fit == Fit::Whole) {
        // A chat template can supply the opening tag, so that the reply begins inside its reasoning.
        if (!std::exchange(m_sawTag, true) && tag.closedBy.isEmpty()) {
            m_outsideReasoning.clear();
            m_programEnd = m_programEnd ? std::optional(ProgramEnd()) : std::nullopt;
        }
        m_closingTag = tag.closedBy;
        m_settled += tag.text.size();
        m_lineStart = m_settled;
        m_inGapAfterReasoning = true;
        return true;
    }

    // The blank lines between reasoning and the answer must not count as a stop.
    const QStringView rest = QStringView(m_text).sliced(m_settled);
    m_inGapAfterReasoning = m_inGapAfterReasoning && rest.front().isSpace();
    Fit stopFit = Fit::No;
    if (!m_inGapAfterReasoning) {
        for (const QString& stop : std::as_const(m_stops)) {
            stopFit = std::max(stopFit, fitAtStart(rest, stop));
        }
    }
    if (stopFit == Fit::Whole) {
        stopAt(m_settled);
        return true;
    }
    if (!m_finished && (stopFit == Fit::SoFar || tag.fit == Fit::SoFar)) {
        return false;
    }
    m_outsideReasoning += rest.front();
    ++m_settled;
    if (m_programEnd && (rest.front() == '\n' || rest.front() == ':')) {
        watchLine();
    }
    return true;
}

void ReplyText::watchLine() {
    const QStringView line = QStringView(m_text).sliced(m_lineStart, m_settled - m_lineStart);
    if (m_programEnd->isReachedAt(line)) {
        stopAt(m_lineStart);
    } else if (line.endsWith('\n')) {
        m_lineStart = m_settled;
    }
}

/// Unless a closing tag further on shows that all of this is reasoning.
void ReplyText::stopAt(qsizetype end) {
    const qsizetype reasoningEnd = m_sawTag ? -1 : unopenedReasoningEnd(m_text, m_settled);
    m_reachedStop = reasoningEnd < 0;
    m_outsideReasoning.chop(m_settled - end);
    m_settled = m_reachedStop ? end : reasoningEnd;
}

} // namespace pal
