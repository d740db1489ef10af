#include "core/answer/answer_type.h"

#include "core/answer/date.h"
#include "core/answer/literal.h"
#include "core/answer/match.h"
#include "core/answer/number.h"
#include "core/answer/plain_text.h"

#include <QHash>
#include <QObject>
#include <nlohmann/json.hpp>

namespace pal {
namespace {

using namespace answer;

bool fits(const QString& text, AnswerType type) {
    switch (type) {
    case AnswerType::Any:
        return true;
    case AnswerType::Number:
    case AnswerType::Integer: {
        const auto number = parseNumber(text);
        return number && !number->unitInWords && (type == AnswerType::Number || isWhole(*number));
    }
    case AnswerType::Date:
        return parseDate(text).has_value();
    case AnswerType::Text:
        return !text.isEmpty();
    case AnswerType::Boolean:
        return parseTruth(text).has_value();
    case AnswerType::List: {
        const auto literal = parseCollection(text);
        return literal && literal->kind != Literal::Kind::Map;
    }
    case AnswerType::Json:
        return nlohmann::json::accept(text.toStdString());
    }
    return false;
}

QString wanted(AnswerType type) {
    switch (type) {
    case AnswerType::Number:
        return QObject::tr("a number, such as 12.5");
    case AnswerType::Integer:
        return QObject::tr("a whole number, such as 12");
    case AnswerType::Date:
        return QObject::tr("a date, such as 2024-03-31");
    case AnswerType::Boolean:
        return QObject::tr("True or False");
    case AnswerType::List:
        return QObject::tr("a list, such as [1, 2]");
    case AnswerType::Json:
        return QObject::tr("JSON, as json.dumps() writes it");
    default:
        return QObject::tr("some text");
    }
}

} // namespace

QStringList answerTypeNames() {
    return {"any", "number", "integer", "date", "text", "bool", "list", "json"};
}

std::optional<AnswerType> parseAnswerType(const QString& name) {
    static const QHash<QString, QString> aliases{
        {"int", "integer"}, {"float", "number"}, {"str", "text"}, {"string", "text"}, {"boolean", "bool"}};
    const QString word = name.trimmed().toLower();
    const qsizetype index = answerTypeNames().indexOf(aliases.value(word, word));
    return index < 0 ? std::nullopt : std::optional(static_cast<AnswerType>(index));
}

std::optional<QString> numberInDigits(const QString& answer) {
    const auto number = parseNumber(answer.trimmed());
    if (!number) {
        return std::nullopt;
    }
    return isWhole(*number) ? QString::fromStdString(mpz_class(number->value).get_str())
                            : QString::number(number->value.get_d(), 'g', 15);
}

Result<> checkType(const QString& answer, AnswerType type) {
    if (fits(answer.trimmed(), type)) {
        return {};
    }
    return failure(QObject::tr("Expected %1, but got %2.").arg(wanted(type), quoted(answer)));
}

} // namespace pal
