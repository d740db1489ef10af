#include "core/exchange/draft.h"

#include "core/exchange/yaml_text.h"
#include "core/prompt/header_edit.h"
#include "core/prompt/notes.h"
#include "core/prompt/outline.h"
#include "core/prompt/placeholders.h"
#include "core/prompt/template.h"

#include <QRegularExpression>

namespace pal::exchange {
namespace {

constexpr qsizetype maxInputs = 100;

const QRegularExpression& slotPattern() {
    static const QRegularExpression pattern(slotFor("([\\w.-]+)"), QRegularExpression::UseUnicodePropertiesOption);
    return pattern;
}

QString wholeText(const Draft& draft) {
    QString text;
    for (const Turn& turn : draft.turns) {
        text += turn.text + '\n';
    }
    return text;
}

/// Goes on as the examples do, after their own marker if they have one.
void addQuestion(Draft& draft) {
    static const QRegularExpression marked(R"(^(?:# ?)?(?:Q|Question|Problem|Input):)",
                                           QRegularExpression::MultilineOption);
    const QString marker = marked.match(wholeText(draft)).captured();
    const QString question = (marker.isEmpty() ? "" : marker + ' ') + slotFor("question");
    draft.losses.append(QObject::tr("The prompt has no place for a question, so {question} was added at its end."));
    if (draft.turns.size() != 1 || draft.turns.first().role != Role::User) {
        draft.turns.append({Role::User, question});
        return;
    }
    QString& text = draft.turns.first().text;
    if (!marker.isEmpty() && text.trimmed().endsWith('\n' + marker)) {
        text.truncate(text.lastIndexOf(marker));
    } else {
        text += text.endsWith("\n\n") ? "" : text.endsWith('\n') ? "\n" : "\n\n";
    }
    text += question + '\n';
}

void chooseQuestion(Draft& draft, const QStringList& names) {
    if (names.isEmpty()) {
        addQuestion(draft);
    } else if (!names.contains("question")) {
        const auto usual = std::ranges::find_first_of(questionNames(), names);
        const QString chosen = usual == questionNames().end() ? names.last() : *usual;
        for (Turn& turn : draft.turns) {
            turn.text.replace(slotFor(chosen), slotFor("question"));
        }
        draft.inputs["question"] = draft.inputs.take(chosen);
        draft.losses.append(QObject::tr("The input “%1” is now {question}.").arg(chosen));
    }
    if (draft.inputs["question"].removeIf([](const Setting& detail) { return detail.key == "default"; }) > 0) {
        draft.losses.append(QObject::tr("The question's default is left out."));
    }
}

void declareInputs(Draft& draft, const QStringList& names) {
    QList<Setting> declared;
    QStringList bare;
    for (const QString& name : names) {
        const QList<Setting> details = draft.inputs.value(name);
        if (name != "question" || !details.isEmpty()) {
            declared.append({name, yamlMap(details)});
            bare += details.isEmpty() ? QStringList{name} : QStringList();
        }
    }
    if (!declared.isEmpty()) {
        draft.settings.append({"inputs", bare.size() == declared.size() ? yamlStrings(bare) : yamlMap(declared)});
    }
    for (const QString& name : draft.inputs.keys()) {
        if (!names.contains(name)) {
            draft.losses.append(
                QObject::tr("The input “%1” is left out, since the text has no place for it.").arg(name));
        }
    }
}

/// Leaves out each setting that a template would refuse.
QString headerOf(Draft& draft) {
    QString lines;
    for (const auto& [key, yaml] : draft.settings) {
        QString line;
        const auto parsed = loadYaml(yamlMap({{key, yaml}}), 1).and_then([&](const YAML::Node& setting) {
            line = yamlText(key.simplified()) + ':' + readableYaml(setting.begin()->second) + '\n';
            return parseTemplate("---\n" + lines + line + "---\n{question}");
        });
        if (parsed) {
            lines += line;
        } else {
            draft.losses.append(QObject::tr("The setting “%1” is left out. %2").arg(key, parsed.error().message));
        }
    }
    return lines;
}

/// A template has no escapes, so text that it would take for its own syntax gets a space.
QString defused(const QString& text, const QStringList& names, bool rolesCount, QStringList& losses) {
    QStringList lines = splitLines(text);
    for (QString& line : lines) {
        if (isNote(line) || (rolesCount && roleOfLine(line))) {
            losses.append(
                isNote(line)
                    ? QObject::tr("Lines that start with %% were indented by a space, or they would not be sent.")
                    : QObject::tr("The line “%1” was indented by a space, or it would start a message.").arg(line));
            line.prepend(' ');
        }
    }
    const QString joined = lines.join('\n');
    QString safe;
    qsizetype done = 0;
    for (const Placeholder& found : findPlaceholders(joined, names)) {
        const QString written = joined.sliced(found.start, found.length);
        const QString spaced =
            QString(written).replace(found.name, (written.startsWith("{{") ? "  " : " ") + found.name);
        losses.append(QObject::tr("The plain text %1 is now %2, or it would be filled in.").arg(written, spaced));
        safe += joined.sliced(done, found.start - done) + spaced;
        done = found.start + found.length;
    }
    return safe + joined.sliced(done);
}

QString withPlaceholders(const QString& text) {
    QString written;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& slot : slotPattern().globalMatch(text)) {
        written += QStringView(text).sliced(done, slot.capturedStart() - done);
        // A brace of the text's own must not pair up with the placeholder's.
        written += QString(written.endsWith('{') ? "{{%1}}" : "{%1}").arg(slot.captured(1));
        done = slot.capturedEnd();
    }
    return written + text.sliced(done);
}

QString flatBody(Draft& draft, const QStringList& names) {
    const Turn& only = draft.turns.first();
    if (only.role != Role::User) {
        draft.losses.append(
            QObject::tr("The only message is sent as the user's, not the %1's.").arg(roleName(only.role)));
    }
    return withPlaceholders(defused(only.text, names, hasRoles(splitLines(only.text)), draft.losses));
}

QString chatBody(Draft& draft, const QStringList& names) {
    static const QRegularExpression blankEnd(R"(\A[ \t]*\n|\n[ \t]*\z)");
    QList<Message> messages;
    for (const Turn& turn : draft.turns) {
        if (turn.text.isEmpty() || turn.text.contains(blankEnd)) {
            draft.losses.append(
                QObject::tr("Empty messages, and blank lines at either end of a message, are not sent."));
        }
        const QString expectation = turn.expected.isEmpty() ? "" : '\n' + expectationLine(turn.expected);
        messages.append({turn.role, withPlaceholders(defused(turn.text, names, true, draft.losses)) + expectation});
    }
    if (std::ranges::count(messages, Role::User, &Message::role) == 0) {
        messages.append({Role::User, ""}); // Without one, role lines would be plain text.
    }
    return transcript(messages);
}

} // namespace

QString slotFor(const QString& name) {
    return slotStart + name + slotEnd;
}

QStringList slotNames(const QString& text) {
    QStringList names;
    for (const QRegularExpressionMatch& slot : slotPattern().globalMatch(text)) {
        names.prepend(slot.captured(1));
    }
    names.removeDuplicates();
    return {names.rbegin(), names.rend()};
}

const QStringList& questionNames() {
    static const QStringList names{"question", "query", "problem", "input", "user_input", "q", "prompt"};
    return names;
}

int lineAt(const QString& text, qsizetype offset) {
    return static_cast<int>(QStringView(text).first(offset).count('\n') + 1);
}

Role Draft::roleFor(const QString& foreignRole) {
    const QString given = foreignRole.toLower();
    if (const auto role = roleOfLine((given == "human" ? "user" : given == "ai" ? "assistant" : given) + ':')) {
        return *role;
    }
    const Role nearest = given == "developer" ? Role::System : Role::User;
    losses.append(QObject::tr("Messages of the role “%1” are sent as the %2's.").arg(given, roleName(nearest)));
    return nearest;
}

Result<Converted> toTemplate(Draft draft) {
    const QString whole = wholeText(draft);
    if (whole.contains(QChar::Null) || !whole.isValidUtf16()) {
        return failure(
            QObject::tr("%1 holds a NUL or half of a surrogate pair, which a template cannot.").arg(draft.name));
    }
    const QStringList found = slotNames(whole);
    if (found.size() > maxInputs) {
        return failure(QObject::tr("%1 has more than the limit of %2 inputs.").arg(draft.name).arg(maxInputs));
    }
    chooseQuestion(draft, found);
    const QStringList names = slotNames(wholeText(draft));
    declareInputs(draft, names);
    const QString header = headerOf(draft);
    const QString body = draft.turns.size() == 1 ? flatBody(draft, names) : chatBody(draft, names);
    const QString text = header.isEmpty() && !body.startsWith("---") ? body : "---\n" + header + "---\n" + body;

    if (text.toUtf8().size() > maxTemplateBytes) {
        return failure(
            QObject::tr("%1 is larger than a template's limit of %2 MB.").arg(draft.name).arg(maxTemplateBytes >> 20));
    }
    draft.losses.removeDuplicates();
    return Converted{draft.name, text, draft.losses};
}

} // namespace pal::exchange
