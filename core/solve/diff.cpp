#include "core/solve/diff.h"

#include <dtl/dtl.hpp>

namespace pal {

QList<DiffLine> diffLines(const QString& before, const QString& after) {
    const auto linesOf = [](const QString& text) {
        std::vector<std::string> lines;
        for (const QString& line : text.isEmpty() ? QStringList() : text.split('\n')) {
            lines.push_back(line.toStdString());
        }
        return lines;
    };
    dtl::Diff<std::string> comparison(linesOf(before), linesOf(after));
    comparison.compose();
    QList<DiffLine> lines;
    for (const auto& [text, edit] : comparison.getSes().getSequence()) {
        using enum DiffLine::Change;
        lines.append({edit.type == dtl::SES_ADD      ? Added
                      : edit.type == dtl::SES_DELETE ? Removed
                                                     : Same,
                      QString::fromStdString(text)});
    }
    return lines;
}

} // namespace pal
