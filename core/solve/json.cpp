#include "core/solve/json.h"

#include "core/model/reply_shape.h"
#include "core/solve/react_text.h"
#include "core/trace/step.h"

#include <QJsonDocument>
#include <nlohmann/json.hpp>

#include <ostream>

namespace pal {
namespace {

using Json = nlohmann::ordered_json;

std::string dump(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json toJson(const QStringList& texts) {
    Json list = Json::array();
    for (const QString& text : texts) {
        list.push_back(text.toStdString());
    }
    return list;
}

Json joined(Json json, const QJsonObject& extra) {
    json.update(Json::parse(QJsonDocument(extra).toJson(QJsonDocument::Compact).toStdString()));
    return json;
}

Json answerOf(const Execution& execution) {
    return execution.answer ? Json(execution.answer->toStdString()) : Json();
}

void addResponse(Json& json, const Attempt& attempt) {
    if (!attempt.response.isEmpty()) {
        json["response"] = attempt.response.toStdString();
    }
}

Json toJson(const QList<Hint>& hints) {
    Json list = Json::array();
    for (const Hint& hint : hints) {
        list.push_back(
            {{"kind", hint.kind.toStdString()}, {"line", hint.line}, {"message", hint.message.toStdString()}});
    }
    return list;
}

Json toJson(const Execution& execution, const QList<Hint>& hints) {
    Json error;
    if (const auto& fault = execution.error) {
        error = {{"type", fault->type.toStdString()},
                 {"message", fault->message.toStdString()},
                 {"line", fault->line > 0 ? Json(fault->line) : Json()}};
    }
    return {{"outcome", outcomeName(execution.outcome)},
            {"answer", answerOf(execution)},
            {"stdout", execution.output.toStdString()},
            {"stderr", execution.errorOutput.toStdString()},
            {"error", error},
            {"hints", toJson(hints)},
            {"preloaded", toJson(execution.preloaded)},
            {"seconds", execution.seconds}};
}

Json toJson(const Request& request) {
    Json messages = Json::array();
    for (const Message& message : request.messages) {
        messages.push_back({{"role", roleName(message.role).toStdString()}, {"content", message.text.toStdString()}});
    }
    Json json{{"messages", messages},
              {"temperature", request.sampling.temperature},
              {"max_tokens", request.sampling.maxTokens},
              {"stop", toJson(request.sampling.stops)}};
    if (const auto& shape = request.sampling.shape) {
        json["schema"] = shape->schema.isEmpty() ? Json() : Json::parse(shape->schema.toStdString(), nullptr, false);
        json["function"] = shape->function.isEmpty() ? Json() : Json(shape->function.toStdString());
        json["schema_mode"] = shape->isStrict;
    }
    return json;
}

Json toJson(const Attempt& attempt, bool withRequest) {
    Json json = toJson(attempt.execution, attempt.hints);
    json["reply"] = attempt.reply.text.toStdString();
    addResponse(json, attempt);
    json["program"] = attempt.program.toStdString();
    if (withRequest) {
        json["request"] = toJson(attempt.request);
    }
    json["model_seconds"] = attempt.modelSeconds;
    const auto& usage = attempt.reply.usage;
    json["tokens"] = usage ? Json{{"prompt", usage->promptTokens}, {"reply", usage->replyTokens}} : Json();
    json["cost"] = usage && usage->dollars ? Json(*usage->dollars) : Json();
    json["cached"] = attempt.reply.cached;
    json["notes"] = toJson(attempt.reply.notes);
    json["sample"] = attempt.request.sample + 1;
    if (!attempt.stage.isEmpty()) {
        json["stage"] = attempt.stage.toStdString();
    }
    if (attempt.round > 0) {
        json["turn"] = attempt.round;
        json["thought"] = readTurn(attempt.reply.text).thought.toStdString();
        json["observation"] =
            attempt.execution.answer ? Json() : Json(observationOf(attempt.execution, attempt.program).toStdString());
    }
    return json;
}

Json toJson(const Solution& solution, bool withRequests) {
    Json json{{"question", solution.question.toStdString()},
              {"model", solution.model.toStdString()},
              {"outcome", outcomeName(solution.result().outcome)},
              {"answer", answerOf(solution.result())},
              {"attempts", Json::array()},
              {"votes", Json::array()},
              {"hints", toJson(solution.deciding().hints)}};
    addResponse(json, solution.deciding());
    for (const Attempt& attempt : solution.attempts) {
        json["attempts"].push_back(toJson(attempt, withRequests));
    }
    for (const Vote& vote : solution.votes) {
        json["votes"].push_back({{"answer", vote.answer.toStdString()},
                                 {"count", vote.attempts.size()},
                                 {"attempts", std::vector(vote.attempts.begin(), vote.attempts.end())}});
    }
    return json;
}

void appendString(std::string& out, std::string_view text) {
    const auto isPlain = [](char letter) { return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\'; };
    if (std::ranges::all_of(text, isPlain)) {
        out.append(1, '"').append(text).append(1, '"');
    } else {
        out += dump(text);
    }
}

void appendStep(std::string& out, const trace::Step& step) {
    static constexpr std::array kinds{"line", "call", "resume"};
    out += R"({"line":)" + std::to_string(step.line) + R"(,"changed":{)";
    for (const auto& change : step.changes) {
        out += &change == step.changes.data() ? "" : ",";
        appendString(out, change.name);
        out += ':';
        appendString(out, change.value);
    }
    out += '}';
    if (step.depth > 0) {
        out += R"(,"depth":)" + std::to_string(step.depth);
    }
    const auto optional = [&](const char* key, std::string_view text) {
        if (!text.empty()) {
            out.append(",\"").append(key).append("\":");
            appendString(out, text);
        }
    };
    optional("function", step.function);
    optional("kind", step.kind == trace::StepKind::Line ? "" : kinds.at(static_cast<std::size_t>(step.kind)));
    optional("printed", step.printed);
    optional("returned", step.returned);
    optional("raised", step.raised);
    if (!step.deleted.empty()) {
        out += R"(,"deleted":)" + dump(step.deleted);
    }
    out += '}';
}

void writeSteps(std::ostream& out, const trace::Trace& recorded, std::string_view output) {
    constexpr std::size_t valueRoom = 1000;
    constexpr std::size_t pieceBytes = 64 << 10;
    std::string piece;
    trace::Cursor cursor(recorded);
    for (std::size_t index = 0; index < recorded.size() && out; ++index) {
        cursor.seek(index);
        piece += index == 0 ? "" : ",";
        appendStep(piece, describeStep(cursor, output, valueRoom));
        if (piece.size() >= pieceBytes) {
            out << piece;
            piece.clear();
        }
    }
    out << piece;
}

} // namespace

void writeJson(std::ostream& out, const Execution& execution, const QList<Hint>& hints, const QJsonObject& extra) {
    std::string text = dump(joined(toJson(execution, hints), extra));
    if (execution.trace) {
        text.back() = ',';
        out << text << R"("steps_complete":)" << dump(execution.trace->cut() == trace::Cut::No) << R"(,"steps":[)";
        writeSteps(out, *execution.trace, execution.outputView());
        text = "]}";
    }
    out << text << '\n';
}

void writeJson(std::ostream& out, const Solution& solution, const QJsonObject& extra) {
    out << dump(joined(toJson(solution, true), extra)) << '\n';
}

QByteArray jsonToStore(const Solution& solution) {
    Json json = toJson(solution, false);
    for (qsizetype index = 0; Json & attempt : json["attempts"]) {
        attempt["truncated"] = solution.attempts[index++].reply.truncated;
    }
    const QByteArray deciding = QByteArray::number(&solution.deciding() - solution.attempts.constData());
    return QByteArray::fromStdString(dump(json)).chopped(1) + R"(,"deciding":)" + deciding + '}';
}

void writeJson(std::ostream& out, const Request& request) {
    out << dump(toJson(request)) << '\n';
}

} // namespace pal
