#include "core/prompt/outline.h"

#include "core/prompt/chain.h"
#include "core/prompt/header.h"
#include "core/prompt/notes.h"

#include <algorithm>
#include <utility>

namespace pal {

std::optional<Role> roleOfLine(const QString& line) {
    const QStringView text = QStringView(line).trimmed();
    if (text.endsWith(':') && indentOf(line) == 0) {
        for (const Role role : {Role::System, Role::User, Role::Assistant}) {
            if (text.chopped(1).compare(roleName(role), Qt::CaseInsensitive) == 0) {
                return role;
            }
        }
    }
    return std::nullopt;
}

bool hasRoles(const QStringList& bodyLines) {
    return std::ranges::any_of(bodyLines, [](const QString& line) { return roleOfLine(line) == Role::User; });
}

QList<TemplatePart> outlineTemplate(const QStringList& lines) {
    QList<TemplatePart> parts(headerLength(lines), TemplatePart::Header);
    if (const QList<StageSection> stages = findStages(lines); !stages.isEmpty()) {
        parts.resize(stages.first().lines.first - 1, TemplatePart::Prose);
        for (const StageSection& stage : stages) {
            parts << TemplatePart::Note << outlineTemplate(lines.sliced(stage.lines.first, stage.lines.size()));
        }
        return parts;
    }
    const QStringList body = lines.mid(parts.size());
    const bool roles = hasRoles(body);
    QStringList passage;
    bool fenced = false;
    const auto endPassage = [&] {
        if (fenced) {
            parts.insert(parts.size(), passage.size(), TemplatePart::Python);
        } else {
            for (LineKind kindBefore = LineKind::Blank; const LineKind kind : classifyLines(passage)) {
                const bool afterCode = std::exchange(kindBefore, kind) == LineKind::Statement;
                const bool prose = kind == LineKind::Prose || (kind == LineKind::Unclear && !afterCode);
                parts.append(prose ? TemplatePart::Prose : TemplatePart::Python);
            }
        }
        passage.clear();
    };
    for (const QString& line : body) {
        const bool isRole = roles && roleOfLine(line);
        if (isNote(line)) {
            endPassage();
            parts.append(TemplatePart::Note);
        } else if (isRole || isFence(line)) {
            endPassage();
            parts.append(isRole ? TemplatePart::Role : TemplatePart::Fence);
            fenced = !isRole && !fenced;
        } else {
            passage.append(line);
        }
    }
    endPassage();
    return parts;
}

} // namespace pal
