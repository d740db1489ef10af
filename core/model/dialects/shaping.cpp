#include "core/model/dialects/shaping.h"

#include "core/model/reply_shape.h"

#include <QJsonDocument>

namespace pal {
namespace {

constexpr const char* purpose = "Gives the final answer.";
constexpr const char* receipt = "Received.";

struct Call {
    QString id;
    QString text;
    QJsonObject arguments;
};

QJsonObject schemaOf(const ReplyShape& shape) {
    return shape.schema.isEmpty() ? QJsonObject{{"type", "object"}, {"additionalProperties", true}}
                                  : QJsonDocument::fromJson(shape.schema.toUtf8()).object();
}

QString compact(const QJsonValue& object) {
    return QString::fromUtf8(QJsonDocument(object.toObject()).toJson(QJsonDocument::Compact));
}

template <typename ToMessages>
void turnRepliesIntoCalls(QJsonObject& body, const ToMessages& toMessages) {
    QJsonArray messages;
    const QJsonArray given = body["messages"].toArray();
    for (qsizetype index = 0; index < given.size(); ++index) {
        const QString text = given[index][u"content"].toString();
        const QJsonDocument json = QJsonDocument::fromJson(text.toUtf8());
        if (given[index][u"role"] != "assistant" || !json.isObject() || index + 1 == given.size()) {
            messages << given[index];
            continue;
        }
        // Some servers want an id of just nine letters and digits.
        const auto [call, result] =
            toMessages(Call{QString("call%1").arg(index, 5, 10, QChar('0')), text, json.object()});
        messages << call << result;
    }
    body["messages"] = messages;
}

QJsonArray toolsFor(const ReplyShape& shape, bool isStrict) {
    QJsonObject function{{"name", shape.function}, {"description", purpose}, {"parameters", schemaOf(shape)}};
    if (isStrict) {
        function.insert("strict", true);
    }
    return {QJsonObject{{"type", "function"}, {"function", function}}};
}

/// Adds a note where schema mode was asked for and cannot be had.
bool isStrictWithSchema(const ReplyShape& shape, Sending& sending) {
    if (shape.isStrict && shape.schema.isEmpty()) {
        sending.notes << QObject::tr("Schema mode was not used, since here it needs a schema.");
    }
    return shape.isStrict && !shape.schema.isEmpty();
}

} // namespace

void shapeForOpenAi(const Sampling& sampling, Sending& sending) {
    if (!sampling.shape) {
        return;
    }
    const ReplyShape& shape = *sampling.shape;
    if (shape.function.isEmpty()) {
        const QJsonObject named{{"name", "answer"}, {"schema", schemaOf(shape)}, {"strict", true}};
        sending.body["response_format"] = shape.schema.isEmpty()
                                              ? QJsonObject{{"type", "json_object"}}
                                              : QJsonObject{{"type", "json_schema"}, {"json_schema", named}};
        return;
    }
    sending.body["tools"] = toolsFor(shape, isStrictWithSchema(shape, sending));
    sending.body["tool_choice"] = "required"; // More servers know this than a choice by name.
    turnRepliesIntoCalls(sending.body, [&](const Call& call) {
        const QJsonObject function{{"name", shape.function}, {"arguments", call.text}};
        const QJsonObject made{{"id", call.id}, {"type", "function"}, {"function", function}};
        return std::pair(QJsonObject{{"role", "assistant"}, {"content", ""}, {"tool_calls", QJsonArray{made}}},
                         QJsonObject{{"role", "tool"}, {"tool_call_id", call.id}, {"content", receipt}});
    });
}

void shapeForAnthropic(const Sampling& sampling, Sending& sending) {
    if (!sampling.shape) {
        return;
    }
    const ReplyShape& shape = *sampling.shape;
    const bool isStrict = isStrictWithSchema(shape, sending);
    if (shape.function.isEmpty()) {
        if (isStrict) {
            const QJsonObject format{{"type", "json_schema"}, {"schema", schemaOf(shape)}};
            sending.body["output_config"] = QJsonObject{{"format", format}};
        }
        return;
    }
    QJsonObject tool{{"name", shape.function}, {"description", purpose}, {"input_schema", schemaOf(shape)}};
    if (isStrict) {
        tool.insert("strict", true);
    }
    sending.body["tools"] = QJsonArray{tool};
    sending.body["tool_choice"] =
        QJsonObject{{"type", "tool"}, {"name", shape.function}, {"disable_parallel_tool_use", true}};
    turnRepliesIntoCalls(sending.body, [&](const Call& call) {
        const QJsonObject use{
            {"type", "tool_use"}, {"id", call.id}, {"name", shape.function}, {"input", call.arguments}};
        const QJsonObject result{{"type", "tool_result"}, {"tool_use_id", call.id}, {"content", receipt}};
        return std::pair(QJsonObject{{"role", "assistant"}, {"content", QJsonArray{use}}},
                         QJsonObject{{"role", "user"}, {"content", QJsonArray{result}}});
    });
}

void shapeForOllama(const Sampling& sampling, Sending& sending) {
    if (!sampling.shape) {
        return;
    }
    const ReplyShape& shape = *sampling.shape;
    if (shape.function.isEmpty()) {
        sending.body["format"] = shape.schema.isEmpty() ? QJsonValue("json") : schemaOf(shape);
        return;
    }
    if (shape.isStrict) {
        sending.notes << QObject::tr("Ollama has no schema mode for a function's arguments.");
    }
    sending.body["tools"] = toolsFor(shape, false);
    turnRepliesIntoCalls(sending.body, [&](const Call& call) {
        const QJsonObject made{{"function", QJsonObject{{"name", shape.function}, {"arguments", call.arguments}}}};
        return std::pair(QJsonObject{{"role", "assistant"}, {"content", ""}, {"tool_calls", QJsonArray{made}}},
                         QJsonObject{{"role", "tool"}, {"tool_name", shape.function}, {"content", receipt}});
    });
}

QString argumentsIn(const QJsonValue& calls) {
    QString text;
    for (const QJsonArray all = calls.toArray(); const QJsonValue call : all) {
        const QJsonValue arguments = call[u"function"][u"arguments"];
        text += arguments.isObject() ? compact(arguments) : arguments.toString();
    }
    return text;
}

QString inputsIn(const QJsonValue& content) {
    QString text;
    for (const QJsonArray blocks = content.toArray(); const QJsonValue block : blocks) {
        text += block[u"type"] == "tool_use" ? compact(block[u"input"]) : QString();
    }
    return text;
}

} // namespace pal
