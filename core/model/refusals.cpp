#include "core/model/refusals.h"

#include <QRegularExpression>

namespace pal {
namespace {

constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;
/// Not a parameter, but a last message in which the reply is begun for the model.
constexpr const char* prefill = "prefill";

QString otherNameFor(const QString& parameter) {
    return parameter == "max_tokens"              ? "max_completion_tokens"
           : parameter == "max_completion_tokens" ? "max_tokens"
                                                  : "";
}

QString noteOn(const QString& parameter) {
    if (parameter == "temperature") {
        return QObject::tr("The server refused the temperature, so the model sampled at its own and was not greedy.");
    }
    return parameter.startsWith("stop") ? QObject::tr("The server refused the stops, so they were applied here.")
                                        : QObject::tr("The server refused “%1”, so it was left out.").arg(parameter);
}

std::optional<QString> refusedIn(const QJsonObject& body, const ServerError& error) {
    // A value that is merely out of range is the user's to correct, and must not be dropped for good.
    static const QRegularExpression refusal(
        "unsupported|(not|n't) (be )?(support|allow|permit|accept)|unknown|unrecogni[sz]ed|unexpected|deprecated|"
        "extra_forbidden|only the default|only be set|only 1",
        anyCase);
    static const QRegularExpression dispensable(
        R"(\b(temperature|seed|stop|stop_sequences|stream|stream_options|max_tokens|max_completion_tokens)\b)");
    static const QRegularExpression aboutPrefill("prefill|must end with a user", anyCase);
    if (error.status != 400 && error.status != 422) {
        return std::nullopt;
    }
    const QJsonArray messages = body["messages"].toArray();
    if (error.message.contains(aboutPrefill) && messages.at(messages.size() - 1)["role"] == "assistant") {
        return prefill;
    }
    if (!(error.kind + ' ' + error.message).contains(refusal)) {
        return std::nullopt;
    }
    for (const auto& match : dispensable.globalMatch(error.parameter + ' ' + error.message)) {
        if (body.contains(match.captured())) {
            return match.captured();
        }
    }
    return std::nullopt;
}

} // namespace

Sending Refusals::write(const Dialect& dialect, Request request, std::optional<int> seed) const {
    QStringList notes;
    if (m_refused.contains(prefill)) {
        for (auto last = request.messages.rbegin(); last != request.messages.rend() && last->role != Role::User;
             ++last) {
            last->role = Role::User;
            notes = QStringList(QObject::tr("The server refused a reply that is begun for the model, so that text was "
                                            "sent as the user's."));
        }
    }
    if (m_keepsStops) {
        request.sampling.stops.clear();
    }
    Sending sending = dialect.write(request, seed);
    for (const QString& parameter : m_refused) {
        const QJsonValue value = sending.body.take(parameter);
        if (value.isUndefined()) {
            continue;
        }
        if (const QString other = otherNameFor(parameter); !other.isEmpty() && !m_refused.contains(other)) {
            sending.body.insert(other, value);
        } else {
            notes << noteOn(parameter);
        }
    }
    if (!sending.body.contains("stream")) {
        sending.body.remove("stream_options");
    }
    sending.notes << notes;
    return sending;
}

std::optional<QString> Refusals::learnFrom(const ServerError& error, const QJsonObject& body) {
    auto parameter = refusedIn(body, error);
    if (parameter && !m_refused.contains(*parameter)) {
        m_refused << *parameter;
    }
    return parameter;
}

} // namespace pal
