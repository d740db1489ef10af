#include "core/contract/types.h"

#include "core/answer/document/document.h"
#include "core/answer/literal.h"
#include "core/answer/match.h"
#include "core/answer/plain_text.h"

#include <QObject>

namespace pal {
namespace {

using Kind = Datum::Kind;

bool hasType(const Datum& value, AnswerType type) {
    switch (type) {
    case AnswerType::Number:
        return value.kind == Kind::Number;
    case AnswerType::Integer:
        return value.kind == Kind::Number &&
               (std::ranges::all_of(value.text, [](QChar c) { return c.isDigit(); }) || checkType(value.text, type));
    case AnswerType::Date:
        return value.kind == Kind::Text && checkType(value.text, type);
    case AnswerType::Text:
        return value.kind == Kind::Text;
    case AnswerType::Boolean:
        return value.kind == Kind::Bool;
    case AnswerType::List:
        return value.kind == Kind::List;
    default:
        return true;
    }
}

Result<> checkValue(const Datum& value, Declared wanted, const QString& path) {
    const bool isChoice = wanted.choices.isEmpty() || (value.isScalar() && wanted.choices.contains(value.text));
    if (wanted.lists > 0 ? value.kind != Kind::List : !isChoice || !hasType(value, wanted.type)) {
        const QString shown = value.kind == Kind::Text ? QObject::tr("the text %1") : QString("%1");
        return failure(QObject::tr("%1: expected %2, but got %3.")
                           .arg(path, describeType(wanted), shown.arg(answer::quoted(toText(value)))));
    }
    for (std::size_t index = 0; wanted.lists > 0 && index < value.items.size(); ++index) {
        Declared item = wanted;
        --item.lists;
        if (Result<> checked = checkValue(value.items[index], item, pathOfItem(path, value, index)); !checked) {
            return checked;
        }
    }
    return {};
}

Result<> checkOutputs(const Datum& map, const QList<Declared>& outputs) {
    QStringList faults;
    QStringList names;
    for (const Declared& output : outputs) {
        const QString path = pathOfMember("$", output.name);
        names << '`' + output.name + '`';
        if (const Datum* value = map.find(output.name); value == nullptr) {
            faults << QObject::tr("%1: expected %2, but it is missing.").arg(path, describeType(output));
        } else if (const Result<> checked = checkValue(*value, output, path); !checked) {
            faults << checked.error().message;
        }
    }
    if (map.kind != Kind::Map) {
        return failure(QObject::tr("Expected a value for each of %1, by name, but got %2.")
                           .arg(names.join(", "), answer::quoted(toText(map))));
    }
    return faults.isEmpty() ? Result<>() : failure(faults.join('\n'));
}

Datum fromLiteral(const answer::Literal& literal) {
    if (literal.kind == answer::Literal::Kind::Scalar) {
        return Datum::ofPlain(literal.text);
    }
    const bool isMap = literal.kind == answer::Literal::Kind::Map;
    Datum datum{isMap ? Kind::Map : Kind::List};
    for (std::size_t index = isMap ? 1 : 0; index < literal.items.size(); index += isMap ? 2 : 1) {
        datum.items.emplace_back(fromLiteral(literal.items[index])).name = isMap ? literal.items[index - 1].text : "";
    }
    return datum;
}

/// What str() of a value stood for, as far as its text and its type tell.
Datum plainValue(const QString& answer, AnswerType type) {
    if (type == AnswerType::Text || type == AnswerType::Date) {
        return Datum::ofText(answer);
    }
    if (const auto truth = type == AnswerType::Boolean ? answer::parseTruth(answer) : std::nullopt) {
        return Datum::ofPlain(*truth ? "true" : "false");
    }
    if (const auto literal = answer::parseCollection(answer)) {
        return fromLiteral(*literal);
    }
    Datum value = Datum::ofPlain(answer.trimmed());
    const auto digits = value.kind == Kind::Text && type != AnswerType::Any ? numberInDigits(answer) : std::nullopt;
    return digits ? Datum::ofPlain(*digits) : value;
}

Result<Datum> typedPlainValue(const QString& answer, const Contract& contract, AnswerType answerType) {
    const Declared only = contract.outputs.value(0, {.type = answerType, .schema = contract.schema});
    if (!only.choices.isEmpty() && !only.choices.contains(answer.trimmed())) {
        return failure(QObject::tr("Expected %1, but got %2.").arg(describeType(only), answer::quoted(answer)));
    }
    return checkType(answer, only.type).map([&] {
        return plainValue(answer, only.schema ? AnswerType::Text : only.type);
    });
}

} // namespace

Result<Datum> typedValue(const QString& answer, const Contract& contract, AnswerType answerType) {
    if (contract.format == Format::Plain) {
        return typedPlainValue(answer, contract, answerType);
    }
    Result<Datum> value = readDocument(answer, contract.format);
    const Result<> typed = !value || contract.outputs.isEmpty() ? Result<>()
                           : contract.isMapOfOutputs()          ? checkOutputs(*value, contract.outputs)
                                                                : checkValue(*value, contract.outputs.first(), "$");
    if (!typed) {
        return tl::unexpected(typed.error());
    }
    return value;
}

bool keepOnlyOutputs(Datum& map, const Contract& contract) {
    return 0 < std::erase_if(map.items, [&](const Datum& member) {
               return std::ranges::find(contract.outputs, member.name, &Declared::name) == contract.outputs.end();
           });
}

} // namespace pal
