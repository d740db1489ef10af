#include "core/prompt/template.h"

#include "core/prompt/chain.h"
#include "core/prompt/contract_settings.h"
#include "core/prompt/examples.h"
#include "core/prompt/header.h"
#include "core/prompt/language.h"
#include "core/prompt/needs.h"
#include "core/prompt/notes.h"
#include "core/prompt/outline.h"
#include "core/prompt/placeholders.h"

#include <QRegularExpression>

namespace pal {
namespace {

QString withoutBlankEnds(const QStringList& lines) {
    const auto isText = [](const QString& line) { return !line.trimmed().isEmpty(); };
    const auto first = std::ranges::find_if(lines, isText);
    const auto last = std::find_if(lines.rbegin(), std::make_reverse_iterator(first), isText).base();
    return QStringList(first, last).join('\n');
}

QList<Message> splitTurns(const QStringList& lines) {
    QList<Message> turns;
    Role role = Role::System;
    QStringList turn;
    const auto endTurn = [&] {
        if (const QString text = withoutBlankEnds(std::exchange(turn, {})); !text.isEmpty()) {
            turns.append({role, text});
        }
    };
    for (const QString& line : lines) {
        if (const auto next = roleOfLine(line)) {
            endTurn();
            role = *next;
        } else {
            turn.append(line);
        }
    }
    endTurn();
    return turns;
}

/// Where examples start with a marker such as "Q:", a model that writes it again has gone on to invent a question.
QStringList markerStops(const QString& body) {
    static const QRegularExpression marked(R"(^(\S[^\n:{]{0,20}:)[ \t]*\{\{? ?question ?\})",
                                           QRegularExpression::MultilineOption);
    const QString marker = '\n' + marked.match(body).captured(1);
    return marker.size() > 1 && ('\n' + body).count(marker) > 1 ? QStringList{marker} : QStringList{};
}

/// The same where the marker is numbered, or stands above the question.
QStringList nextExampleStops(const QStringList& lines) {
    static const QRegularExpression label(R"(^(?!def )(?=.*\p{L})[^{]{2,40}?(?=\s*(\{|$)))");
    static const QRegularExpression lastNumber(R"(\d{1,6}(?=\D*$))");
    const Examples examples = findExamples(lines);
    QString marker =
        examples.all.isEmpty() || examples.areTurns ? QString() : label.match(lines[examples.ask.first]).captured();
    if (const QRegularExpressionMatch number = lastNumber.match(marker); number.hasMatch()) {
        marker.replace(number.capturedStart(), number.capturedLength(), QString::number(number.captured().toInt() + 1));
    }
    return marker.isEmpty() ? QStringList() : QStringList{'\n' + marker};
}

Error missingQuestion(const QStringList& lines) {
    for (qsizetype at = lines.size(); at-- > 0;) {
        if (const auto miss = nearMissOfQuestion(lines[at])) {
            return {QObject::tr("The template has no {question}. Write that in place of %1.")
                        .arg(lines[at].sliced(miss->start, miss->length)),
                    static_cast<int>(at + 1)};
        }
    }
    return {QObject::tr("The template has no {question}. Add it where the question should go."),
            static_cast<int>(lines.size())};
}

} // namespace

Result<Template> parseTemplate(const QString& text) {
    return parseOver({}, text);
}

Result<Template> parseOver(Template base, const QString& text) {
    if (text.size() > maxTemplateBytes) {
        return failure(QObject::tr("The template is larger than the limit of %1 MB.").arg(maxTemplateBytes >> 20));
    }
    const QStringList lines = splitLines(text);
    Template parsed = std::move(base);
    const auto headerLines = readHeader(lines, parsed);
    if (!headerLines) {
        return tl::unexpected(headerLines.error());
    }
    if (parsed.method == Method::Chain || parsed.chain) {
        return readChain(parsed, lines);
    }
    QStringList bodyLines = lines.mid(*headerLines);
    bodyLines.removeIf(isNote);
    const QString body = bodyLines.join('\n');
    if (findPlaceholders(body, {"question"}).isEmpty()) {
        return tl::unexpected(missingQuestion(lines));
    }
    parsed.hasRoles = hasRoles(bodyLines);
    parsed.turns = parsed.hasRoles ? splitTurns(bodyLines) : QList<Message>{{Role::User, body}};
    if (!parsed.stops) {
        const QStringList stops = markerStops(body);
        parsed.stops = stops.isEmpty() ? nextExampleStops(lines) : stops;
    }
    return checkGrounding(parsed, lines)
        .and_then([&] { return checkLanguage(parsed, lines); })
        .and_then([&] { return header::completeContract(lines, parsed); })
        .map([&] { return std::move(parsed); });
}

Inputs completeInputs(const Template& source, Inputs inputs) {
    inputs["question"] = inputs["question"].trimmed();
    for (const QString& name : source.inputs) {
        if (const auto value = source.inputDetails[name].defaultValue; value && inputs.value(name).isEmpty()) {
            inputs.insert(name, *value);
        }
    }
    return inputs;
}

Result<QList<Message>> render(const Template& source, const Inputs& inputs) {
    if (inputs.value("question").trimmed().isEmpty()) {
        return failure(QObject::tr("The question is empty. Type one, then run again."));
    }
    for (const QString& name : source.inputs) {
        if (!inputs.contains(name)) {
            return failure(QObject::tr("The template needs a value for its input “%1”.").arg(name));
        }
    }
    for (const auto& [name, value] : inputs.asKeyValueRange()) {
        const auto usesIt = [names = QStringList{name}](const Message& turn) {
            return !findPlaceholders(turn.text, names).isEmpty();
        };
        if (std::ranges::none_of(source.turns, usesIt)) {
            return failure(QObject::tr("The template has no {%1}, so that input would not reach the model.").arg(name));
        }
        if (value.size() > maxInputCharacters) {
            return failure(
                QObject::tr("The %1 is longer than the limit of %L2 characters.").arg(name).arg(maxInputCharacters));
        }
        if (const Result<> typed = checkType(value, source.inputDetails[name].type); !typed) {
            return failure(QObject::tr("The input “%1” is of the wrong type. %2").arg(name, typed.error().message));
        }
    }
    return (source.contract ? header::checkBeforeAsking(*source.contract, inputs) : Result<>()).map([&] {
        return filledTurns(source, inputs);
    });
}

QList<Message> filledTurns(const Template& source, const Inputs& inputs) {
    QList<Message> messages = source.turns;
    for (Message& message : messages) {
        message.text = fillPlaceholders(message.text, inputs);
    }
    return messages;
}

QString requestText(const QList<Message>& messages) {
    return messages.size() == 1 ? messages.first().text : transcript(messages);
}

QString transcript(const QList<Message>& messages) {
    QStringList parts;
    for (const Message& message : messages) {
        parts.append(roleName(message.role) + ":\n" + message.text + '\n');
    }
    return parts.join('\n');
}

} // namespace pal
