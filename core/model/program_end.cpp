#include "core/model/program_end.h"

#include <QRegularExpression>

namespace pal {

bool ProgramEnd::isReachedAt(QStringView line) {
    constexpr qsizetype longestOfInterest = 200;
    constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression fence(R"(^\s*(`{3,}) *(\w*)\s*$)");
    static const QRegularExpression label(
        R"(^[\s#*_]*(the )?((expected|program|console|sample|example) )?output( is| will be| would be)?[*_]*\s*[:\n])",
        anyCase);
    static const QRegularExpression announcement(R"(\b(outputs?|prints?|results?)\b[^.]*:\W*$)", anyCase);

    const bool isWhole = line.endsWith('\n');
    const bool isAfterProgram = m_programClosed && m_openMarks == 0;
    const bool mayBeFence = isWhole && line.contains(u"```");
    if (line.size() > longestOfInterest || (!isAfterProgram && !mayBeFence)) {
        m_outputAnnounced = false;
        return false;
    }
    const QString text = line.toString();
    if (const auto mark = fence.match(text); isWhole && mark.hasMatch()) {
        return isReachedAtFence(mark.capturedLength(1), mark.captured(2).toLower());
    }
    if (isWhole && !line.trimmed().isEmpty()) {
        m_outputAnnounced = text.contains(announcement);
    }
    return isAfterProgram && text.contains(label);
}

bool ProgramEnd::isReachedAtFence(qsizetype marks, const QString& language) {
    static const QStringList python{"python", "python3", "py"};
    static const QStringList output{"output", "stdout", "text", "plaintext", "txt"};
    const bool wasAnnounced = std::exchange(m_outputAnnounced, false);
    if (m_openMarks == 0) {
        m_openMarks = marks;
        m_inPython = python.contains(language);
        return m_programClosed && !m_inPython && (wasAnnounced || output.contains(language));
    }
    if (language.isEmpty() && marks >= m_openMarks) {
        m_openMarks = 0;
        m_programClosed = m_programClosed || m_inPython;
    }
    return false;
}

} // namespace pal
