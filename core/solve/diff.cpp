#include "core/solve/diff.h"

#include <algorithm>
#include <vector>

namespace pal {

// Debian's diff library, dtl 1.20, does not compile with clang 19.
QList<DiffLine> diffLines(const QString& before, const QString& after) {
    using enum DiffLine::Change;
    const QStringList old = before.isEmpty() ? QStringList() : before.split('\n');
    const QStringList now = after.isEmpty() ? QStringList() : after.split('\n');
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

} // namespace pal
