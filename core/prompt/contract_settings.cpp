#include "core/prompt/contract_settings.h"

#include "core/answer/document/builder.h"
#include "core/answer/document/document.h"
#include "core/prompt/header.h"
#include "core/prompt/header_edit.h"
#include "core/prompt/header_values.h"
#include "core/prompt/placeholders.h"
#include "core/prompt/schema_files.h"
#include "core/prompt/schema_refs.h"
#include "core/prompt/signature.h"

#include <QRegularExpression>
#include <QSet>

namespace pal::header {
namespace {

using Kind = Datum::Kind;

Contract& contractOf(Template& target) {
    const auto copy = target.contract ? std::make_shared<Contract>(*target.contract) : std::make_shared<Contract>();
    target.contract = copy;
    return *copy;
}

void build(const YAML::Node& node, document::Builder& builder, int& room) {
    if (--room < 0) {
        throw document::Unreadable{QObject::tr("its aliases make it too large")};
    }
    if (!node.IsMap() && !node.IsSequence()) {
        const QString scalar = QString::fromStdString(node.Scalar());
        return builder.add(node.Tag() == "!" ? Datum::ofText(scalar) : Datum::ofPlain(scalar));
    }
    builder.open(node.IsMap() ? Kind::Map : Kind::List);
    for (const auto& entry : node) {
        if (node.IsMap()) {
            builder.name(QString::fromStdString(entry.first.Scalar()));
        }
        build(node.IsMap() ? entry.second : static_cast<const YAML::Node&>(entry), builder, room);
    }
    builder.close();
}

/// Nothing where it names a file.
std::optional<Datum> jsonSchema(const YAML::Node& value, Contract& contract) {
    if (value.IsScalar() && namesSchemaFile(text(value))) {
        contract.unreadFile = text(value);
        return std::nullopt;
    }
    Result<Datum> schema;
    try {
        document::Builder builder;
        int room = 100'000;
        build(value, builder, room);
        schema = value.IsScalar() ? readDocument(text(value), Format::Json) : builder.take();
    } catch (const document::Unreadable& unreadable) {
        throw Wanted{QObject::tr("a JSON Schema, but %1").arg(unreadable.why)};
    }
    if (!schema || schema->kind != Kind::Map) {
        const bool meantJson = !schema && text(value).trimmed().startsWith('{');
        throw Wanted{QObject::tr("a JSON Schema, or a file such as api.yaml#Pet") +
                     (meantJson ? ". " + schema.error().message.chopped(1) : QString())};
    }
    forEachRef(*schema, [&](const QString& ref) {
        if (!ref.startsWith('#')) {
            throw Wanted{QObject::tr("whole in itself: its $ref “%1” would need a file or the network").arg(ref)};
        }
        if (ref.startsWith(u"#/") && pointedAt(*schema, ref) == nullptr) {
            throw Wanted{QObject::tr("a JSON Schema, but its $ref “%1” points at nothing").arg(ref)};
        }
    });
    return *schema;
}

void describeOutput(const YAML::Node& value, Declared& output, Contract& contract) {
    if (value.IsSequence()) {
        setChoices(texts(value), output);
    } else if (value.IsScalar()) {
        readType(text(value), output);
    }
    int types = 0;
    for (const auto& entry : value.IsMap() ? value : YAML::Node()) {
        const QString key = settingName(entry.first);
        if (key == u"description") {
            output.description = text(entry.second);
        } else if (++types > 1) {
            throw Wanted{QObject::tr("given just one of type, choices and schema for “%1”").arg(output.name)};
        } else if (key == u"type") {
            readType(text(entry.second), output);
        } else if (key == u"choices") {
            setChoices(texts(entry.second), output);
        } else if (key == u"schema") {
            output.schema = jsonSchema(entry.second, contract);
        } else {
            throw Wanted{QObject::tr("described by type, choices, schema and description, not by “%1”").arg(key)};
        }
    }
}

QString typeIn(const std::optional<Datum>& schema) {
    const Datum* type = schema ? schema->find(u"type") : nullptr;
    return type == nullptr ? QString() : type->text;
}

/// Whether str() would not do for the answer.
bool needsDocument(const Contract& contract) {
    const Declared only = contract.outputs.value(0, {.schema = contract.schema});
    return contract.isMapOfOutputs() || contract.schemaMode || !contract.function.isEmpty() || only.lists > 0 ||
           only.type == AnswerType::Json || (only.schema && typeIn(only.schema) != u"string");
}

QString repeatedName(const Contract& contract, const QStringList& otherInputs) {
    QSet<QString> seen(otherInputs.begin(), otherInputs.end());
    for (const Declared& output : contract.outputs) {
        if (seen.contains(output.name) || output.name == u"question") {
            return output.name;
        }
        seen << output.name;
    }
    return {};
}

struct Conflict {
    bool holds;
    const char* setting;
    QString message;
};

QList<Conflict> conflicts(const Contract& contract, const Template& source) {
    constexpr qsizetype maxNames = 100;
    const char* declaration = contract.signature.isEmpty() ? "outputs" : "signature";
    const bool isCalled = !contract.function.isEmpty();
    const char* shaping = isCalled ? "function" : "schema_mode";
    const bool isShaped = isCalled || contract.schemaMode;
    const bool isXml = contract.format == Format::Xml;
    const QString repeated = repeatedName(contract, source.inputs);
    return {{!repeated.isEmpty(), declaration, QObject::tr("“%1” is declared twice. Rename one.").arg(repeated)},
            {contract.outputs.size() > maxNames || source.inputs.size() > maxNames, declaration,
             QObject::tr("A template may have at most %1 inputs and as many outputs.").arg(maxNames)},
            {!contract.outputs.isEmpty() && (contract.schema || !contract.xmlSchema.isEmpty()), "schema",
             QObject::tr("Declare outputs or a schema, not both. An output can have a schema of its own.")},
            {!contract.outputs.isEmpty() && (isXml || contract.format == Format::Csv), "format",
             QObject::tr("Outputs come as JSON or YAML. For XML or CSV, give a schema instead.")},
            {isXml ? contract.schema.has_value() : !contract.xmlSchema.isEmpty(), "schema",
             QObject::tr("XML takes an XML Schema, and every other format a JSON Schema.")},
            {isShaped && (source.method != Method::Direct || contract.format != Format::Json || source.raw), shaping,
             QObject::tr("“%1” is for a model that writes JSON itself: it needs “method: direct”, in a chat.")
                 .arg(shaping)},
            {isCalled && contract.schema && typeIn(contract.schema) != u"object", "schema",
             QObject::tr("A function's schema must have “type: object”.")}};
}

void addInputs(const Contract& contract, Template& target) {
    for (const Declared& input : contract.inputs) {
        if (input.name != u"question" && !target.inputs.contains(input.name)) {
            target.inputs << input.name;
        }
        if (input.lists > 0 || input.type != AnswerType::Any) {
            target.inputDetails[input.name].type = input.lists > 0 ? AnswerType::List : input.type;
        }
        if (QString& description = target.inputDetails[input.name].description;
            description.isEmpty() && !input.choices.isEmpty()) {
            description = input.choices.join(" | ");
        }
    }
}

} // namespace

void setSignature(Template& target, const YAML::Node& value) {
    readSignature(text(value), contractOf(target));
}

void setOutputs(Template& target, const YAML::Node& value) {
    Contract& contract = contractOf(target);
    for (const QString& name : value.IsMap() ? QStringList() : names(value)) {
        contract.outputs << Declared{variableName(name)};
    }
    for (const auto& entry : value.IsMap() ? value : YAML::Node()) {
        describeOutput(entry.second, contract.outputs.emplace_back(Declared{variableName(text(entry.first))}),
                       contract);
    }
}

void setFormat(Template& target, const YAML::Node& value) {
    const auto* found = std::ranges::find(formatNames, text(value).toLower());
    if (found == formatNames.end()) {
        throw Wanted{QObject::tr("plain, json, xml, yaml or csv")};
    }
    contractOf(target).format = static_cast<Format>(found - formatNames.begin());
}

void setSchema(Template& target, const YAML::Node& value) {
    Contract& contract = contractOf(target);
    if (!value.IsScalar() || !text(value).trimmed().startsWith('<')) {
        contract.schema = jsonSchema(value, contract);
        return;
    }
    contract.xmlSchema = text(value).trimmed();
    if (const Result<Datum> read = readDocument(contract.xmlSchema, Format::Xml); !read) {
        throw Wanted{QObject::tr("an XML Schema. %1").arg(read.error().message.chopped(1))};
    }
}

void setAssertions(Template& target, const YAML::Node& value) {
    Contract& contract = contractOf(target);
    const auto add = [&](const YAML::Node& item) {
        if (!item.IsMap()) {
            contract.assertions << Assertion{{}, text(item)};
            return;
        }
        for (const auto& entry : item) {
            for (const QString& expression : texts(entry.second)) {
                contract.assertions << Assertion{text(entry.first), expression};
            }
        }
    };
    if (!value.IsSequence()) {
        return add(value);
    }
    for (const YAML::Node& item : value) {
        add(item);
    }
}

void setResponse(Template& target, const YAML::Node& value) {
    contractOf(target).response = text(value).trimmed();
}

void setFunction(Template& target, const YAML::Node& value) {
    static const QRegularExpression allowed(R"(^[A-Za-z0-9_-]{1,64}\z)");
    if (!text(value).contains(allowed)) {
        throw Wanted{QObject::tr("a name of up to 64 letters, digits, _ and -")};
    }
    contractOf(target).function = text(value);
}

void setSchemaMode(Template& target, const YAML::Node& value) {
    if (flag(value)) {
        contractOf(target).schemaMode = true;
    }
}

void setInputChoices(Template& target, const QString& name, const YAML::Node& choices) {
    setChoices(texts(choices), contractOf(target).inputs.emplace_back(Declared{name}));
}

QString quotedIfNeeded(const QString& line) {
    static const QRegularExpression unquoted(R"(^((?:signature|response)\s*: +)([^\s"'|>#].*?)(\s+#.*|\s*)$)",
                                             QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch parts =
        line.contains('{') || line.count(':') > 1 ? unquoted.match(line) : QRegularExpressionMatch();
    const QString value = parts.captured(2);
    return value.startsWith('{') || value.contains(u": ") ? parts.captured(1) + toJson(Datum::ofText(value)) : line;
}

Result<> completeContract(const QStringList& lines, Template& target) {
    if (!target.contract) {
        return {};
    }
    Contract& contract = contractOf(target);
    if (contract.format == Format::Plain) {
        contract.format = !contract.xmlSchema.isEmpty() ? Format::Xml
                          : needsDocument(contract)     ? Format::Json
                                                        : Format::Plain;
    }
    addInputs(contract, target);
    for (const auto& [holds, setting, message] : conflicts(contract, target)) {
        if (holds) {
            return failure(message, lineOfSetting(lines, setting));
        }
    }

    target.environment.format = contract.format;
    if (AnswerRule& rule = target.environment.answerRule; rule.kind == AnswerRule::Kind::Auto) {
        for (const Declared& output : std::as_const(contract.outputs)) {
            rule.name += (rule.name.empty() ? "" : ",") + output.name.toStdString();
        }
    }
    if (target.repair.isEmpty() && answersInProse(target.method) && contract.format != Format::Plain) {
        target.repair = "That did not work:\n{error}\n\nGive the whole " + formatName(contract.format).toUpper() +
                        " again, without that mistake, for this question:\n{question}";
    }
    const Inputs described{{"outputs", describeContract(contract)}};
    for (Message& turn : target.turns) {
        if (!target.inputs.contains("outputs") && !findPlaceholders(turn.text, described.keys()).isEmpty()) {
            turn.text = fillPlaceholders(turn.text, described);
            turn.text = target.hasRoles ? turn.text.trimmed() : turn.text;
        }
    }
    return {};
}

Result<> checkBeforeAsking(const Contract& contract, const Inputs& inputs) {
    if (!contract.unreadFile.isEmpty()) {
        return failure(QObject::tr("The schema %1 can be read only from beside the template's own file, where one "
                                   "line of the header names it.")
                           .arg(contract.unreadFile));
    }
    for (const Declared& input : contract.inputs) {
        if (const QString given = inputs.value(input.name).trimmed();
            !given.isEmpty() && input.lists == 0 && !input.choices.isEmpty() && !input.choices.contains(given)) {
            return failure(QObject::tr("The input “%1” must be %2.").arg(input.name, describeType(input)));
        }
    }
    return {};
}

} // namespace pal::header
