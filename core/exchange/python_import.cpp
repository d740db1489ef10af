#include "core/exchange/formats.h"

#include "core/exchange/helper.h"

#include <QJsonArray>
#include <QRegularExpression>

#include <functional>
#include <optional>

namespace pal::exchange {
namespace {

constexpr qsizetype maxPrompts = 1000;

using Match = QRegularExpressionMatch;
/// Nothing means that the text is not in the style that is being tried.
using Rewrite = std::function<std::optional<QString>(const Match&)>;

/// A constant does not say how it will be filled in, so each of Python's ways is tried on it.
class SlotFinder {
public:
    explicit SlotFinder(QStringList texts) : m_texts(std::move(texts)) {}

    QStringList find(QStringList& losses) {
        static const QRegularExpression field(
            R"(\{\{|\}\}|(?<!\$)\{([A-Za-z_]\w*|\d*)((?:![rsa])?(?::[<>^+.,\d]*[dfgs%]?)?)\}|[{}])");
        static const QRegularExpression tag(R"(\{\{ ?([A-Za-z_]\w*) ?\}\})");
        static const QRegularExpression dollar(R"(\$(?|\{([A-Za-z_]\w*)\}|([A-Za-z_]\w*)|\$))");
        static const QRegularExpression braced(R"(\{(\w+)\})");
        static const QRegularExpression percent(R"(%%|%(?:\((\w+)\))?s(?![A-Za-z]))");
        const bool found =
            tryStyle(
                field, [this](const Match& match) { return formatField(match); }, false) ||
            tryStyle(
                tag, [](const Match& match) { return slotFor(match.captured(1)); }, true) ||
            tryStyle(
                dollar, [](const Match& match) { return match.captured() == "$$" ? "$" : slotFor(match.captured(1)); },
                true) ||
            tryStyle(
                braced,
                [](const Match& match) {
                    return questionNames().contains(match.captured(1)) ? slotFor(match.captured(1)) : match.captured();
                },
                true) ||
            tryStyle(percent, [this](const Match& match) { return percentField(match); }, false);
        if (found) {
            losses += m_losses;
        }
        return m_texts;
    }

private:
    /// A style that other text easily resembles is believed only if it has a place for the question.
    bool tryStyle(const QRegularExpression& pattern, const Rewrite& rewrite, bool needsQuestion) {
        m_unnamed = 0;
        m_hasNamed = false;
        m_losses.clear();
        QStringList rewritten;
        QStringList names;
        for (const QString& text : std::as_const(m_texts)) {
            m_text = text;
            QString written;
            qsizetype done = 0;
            for (const Match& match : pattern.globalMatch(text)) {
                const auto replacement = rewrite(match);
                if (!replacement) {
                    return false;
                }
                names += slotNames(*replacement);
                written += text.sliced(done, match.capturedStart() - done) + *replacement;
                done = match.capturedEnd();
            }
            rewritten.append(written + text.sliced(done));
        }
        if (names.isEmpty() || (needsQuestion && std::ranges::find_first_of(names, questionNames()) == names.end()) ||
            (m_hasNamed && m_unnamed > 0)) {
            return false;
        }
        m_texts = rewritten;
        return true;
    }

    /// Of the match's line, as much as can tell whether it lies in an example's code.
    static constexpr qsizetype reach = 200;
    [[nodiscard]] QString before(const Match& match) const {
        const QStringView near = QStringView(m_text).first(match.capturedStart()).right(reach);
        return near.sliced(near.lastIndexOf('\n') + 1).toString();
    }
    [[nodiscard]] QString after(const Match& match) const {
        return m_text.mid(match.capturedEnd(), reach).section('\n', 0, 0);
    }

    QString slotNamed(const QString& name) {
        const bool unnamed = name.isEmpty() || name.front().isDigit();
        m_hasNamed |= !unnamed;
        m_unnamed += unnamed ? 1 : 0;
        return slotFor(unnamed ? "value" + QString::number(name.isEmpty() ? m_unnamed : name.toInt() + 1) : name);
    }

    std::optional<QString> formatField(const Match& match) {
        static const QRegularExpression inFString(R"(\bf(?:"[^"]*|'[^']*)$)");
        static const QRegularExpression startsValue(R"((?:[=(\[,]|\breturn) ?$)");
        const QString written = match.captured();
        if (written == "{{" || written == "}}") {
            return written.first(1);
        }
        const bool isCode = before(match).contains(inFString) || after(match).contains(".format(") ||
                            (written == "{}" && before(match).contains(startsValue));
        if (written.size() == 1 || isCode) {
            return std::nullopt;
        }
        if (match.capturedLength(2) > 0) {
            m_losses.append(QObject::tr("The format in %1 is left out.").arg(written));
        }
        return slotNamed(match.captured(1));
    }

    QString percentField(const Match& match) {
        static const QRegularExpression filledByExample(R"(["'] ?%[ (%])");
        if (match.captured() == "%%") {
            return "%";
        }
        return after(match).contains(filledByExample) ? match.captured() : slotNamed(match.captured(1));
    }

    QStringList m_texts;
    QString m_text;
    int m_unnamed = 0;
    bool m_hasNamed = false;
    QStringList m_losses;
};

/// Not a model's name, an address or a piece of a later constant.
bool isPrompt(const QString& text, bool isPart) {
    static const QRegularExpression prose(R"(\A\s*+(?:\S++\s++){3}\S)");
    const QStringList names = slotNames(text);
    const bool hasQuestion = std::ranges::find_first_of(names, questionNames()) != names.end();
    const bool hasLines = !names.isEmpty() && text.contains('\n');
    // No pattern matches broken text, so that is kept, to be refused by name.
    return hasQuestion || !text.isValidUtf16() || (!isPart && (hasLines || text.contains(prose)));
}

std::optional<Draft> draftOf(const QJsonObject& constant) {
    Draft draft{.name = constant["name"].toString(), .losses = constant["losses"].toVariant().toStringList()};
    QStringList texts;
    for (const QJsonArray messages = constant["messages"].toArray(); const QJsonValue message : messages) {
        draft.turns.append({draft.roleFor(message["role"].toString())});
        texts.append(message["text"].toString());
        for (const QString& other : message["others"].toVariant().toStringList()) {
            draft.losses.append(QObject::tr("A message's “%1” is left out.").arg(other));
        }
    }
    if (texts.isEmpty()) {
        draft.turns.append({Role::User});
        texts.append(constant["text"].toString());
    }
    // What an f-string or a call has filled in is not filled in again.
    if (!slotNames(texts.join('\n')).contains("question")) {
        texts = SlotFinder(texts).find(draft.losses);
    }
    for (qsizetype at = 0; at < texts.size(); ++at) {
        draft.turns[at].text = texts[at];
    }
    return isPrompt(texts.join('\n'), constant["isPart"].toBool()) ? std::optional(draft) : std::nullopt;
}

bool isSystemMessage(const Draft& draft) {
    return draft.turns.size() == 1 && draft.name.contains("system", Qt::CaseInsensitive) &&
           !slotNames(draft.turns.first().text).contains("question");
}

/// X_SYSTEM_MESSAGE goes before X_PROMPT.
void pairSystemMessages(QList<Draft>& drafts) {
    static const QRegularExpression filler("system|message|prompt|template|user|[_.]");
    const auto stemOf = [](const Draft& draft) { return draft.name.toLower().remove(filler); };
    QMap<QString, Draft> unpaired;
    for (Draft& draft : drafts) {
        if (isSystemMessage(draft)) {
            draft.turns.first().role = Role::System;
            unpaired.insert(stemOf(draft), draft);
        }
    }
    QStringList paired;
    for (Draft& draft : drafts) {
        if (const auto system = unpaired.constFind(stemOf(draft));
            system != unpaired.cend() && draft.turns.first().role != Role::System) {
            draft.turns.prepend(system->turns.first());
            draft.losses += system->losses;
            draft.losses.append(QObject::tr("%1 was taken for its system message, by its name.").arg(system->name));
            paired.append(system->name);
        }
    }
    drafts.removeIf([&](const Draft& draft) { return paired.contains(draft.name); });
}

} // namespace

Result<QList<Draft>> readPython(const QString& text, Sandbox& sandbox) {
    const auto reply = callHelper(sandbox, "python_constants.py", {{"source", text}});
    if (!reply) {
        return tl::unexpected(reply.error());
    }
    const QStringList unread = reply->value("unread").toVariant().toStringList();
    QList<Draft> drafts;
    for (const QJsonArray constants = reply->value("constants").toArray(); const QJsonValue constant : constants) {
        if (auto draft = draftOf(constant.toObject())) {
            draft->losses += unread;
            drafts.append(*draft);
        }
        if (drafts.size() > maxPrompts) {
            return failure(QObject::tr("It has more than the limit of %L1 prompts.").arg(maxPrompts));
        }
    }
    if (drafts.isEmpty()) {
        return failure(
            (QStringList{QObject::tr("No string constant or list of chat messages in it reads as a prompt.")} + unread)
                .join(' '));
    }
    pairSystemMessages(drafts);
    return drafts;
}

} // namespace pal::exchange
