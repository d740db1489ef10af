#pragma once

#include "core/model/dialects/dialect.h"

// A request's ReplyShape in each protocol's words. Earlier replies that are JSON objects, such as the examples', become
// calls of the function, since a model copies the form that it sees.
namespace pal {

void shapeForOpenAi(const Sampling& sampling, Sending& sending);
void shapeForAnthropic(const Sampling& sampling, Sending& sending);
void shapeForOllama(const Sampling& sampling, Sending& sending);

/// The arguments of each call in OpenAI's or Ollama's `tool_calls`, as far as they have come.
QString argumentsIn(const QJsonValue& calls);
/// The same in Anthropic's whole content.
QString inputsIn(const QJsonValue& content);

} // namespace pal
