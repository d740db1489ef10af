#include "core/solve/diff.h"

#include "core/prompt/code_lines.h"

#include <algorithm>
#include <vector>

namespace pal {

namespace {

// Debian's diff library, dtl 1.20, does not compile with clang 19.
QList<DiffLine> aligned(const QStringList& old, const QStringList& now) {
    using enum DiffLine::Change;
    // How many lines the two have in common, from each pair of places on.
    std::vector common(old.size() + 1, std::vector<int>(now.size() + 1));
    for (qsizetype i = old.size(); i-- > 0;) {
        for (qsizetype j = now.size(); j-- > 0;) {
            common[i][j] = old[i] == now[j] ? common[i + 1][j + 1] + 1 : std::max(common[i + 1][j], common[i][j + 1]);
        }
    }
    QList<DiffLine> lines;
    for (qsizetype i = 0, j = 0; i < old.size() || j < now.size();) {
        if (i < old.size() && j < now.size() && old[i] == now[j]) {
            lines.append({Same, old[i++]});
            ++j;
        } else if (j == now.size() || (i < old.size() && common[i + 1][j] >= common[i][j + 1])) {
            lines.append({Removed, old[i++]});
        } else {
            lines.append({Added, now[j++]});
        }
    }
    return lines;
}

} // namespace

QList<DiffLine> diffLines(const QString& before, const QString& after) {
    using enum DiffLine::Change;
    const QStringList old = before.isEmpty() ? QStringList() : splitLines(before);
    const QStringList now = after.isEmpty() ? QStringList() : splitLines(after);
    const auto [oldFirst, nowFirst] = std::ranges::mismatch(old, now);
    const auto [oldLast, nowLast] =
        std::mismatch(old.rbegin(), std::reverse_iterator(oldFirst), now.rbegin(), std::reverse_iterator(nowFirst));
    const QStringList removed(oldFirst, oldLast.base());
    const QStringList added(nowFirst, nowLast.base());

    QList<DiffLine> lines;
    const auto append = [&](DiffLine::Change change, const QStringList& texts) {
        for (const QString& text : texts) {
            lines.append({change, text});
        }
    };
    append(Same, {old.begin(), oldFirst});
    // Aligning takes time and memory for each pair of lines.
    if (constexpr qsizetype maxPairs = 9'000'000; removed.size() * added.size() <= maxPairs) {
        lines += aligned(removed, added);
    } else {
        append(Removed, removed);
        append(Added, added);
    }
    append(Same, {oldLast.base(), old.end()});
    return lines;
}

QList<DiffLine> changesOnly(const QList<DiffLine>& lines) {
    constexpr qsizetype context = 3;
    const auto isChange = [](const DiffLine& line) { return line.change != DiffLine::Change::Same; };
    QList<DiffLine> kept;
    bool skipping = false;
    for (qsizetype at = 0; at < lines.size(); ++at) {
        const bool isNear = std::any_of(lines.begin() + std::max<qsizetype>(0, at - context),
                                        lines.begin() + std::min(lines.size(), at + context + 1), isChange);
        if (isNear || !skipping) {
            kept.append(isNear ? lines[at] : DiffLine{DiffLine::Change::Same, "…"});
        }
        skipping = !isNear;
    }
    return kept;
}

} // namespace pal
