#pragma once

#include "core/prompt/template.h"

namespace pal {

/// All that a template asks of an answer.
struct Terms {
    AnswerType type = AnswerType::Any;
    std::shared_ptr<const Contract> contract;
    Inputs inputs; ///< For assertions and the response.
};

Terms termsOf(const Template& source, const Inputs& inputs = {});

/// In the order of their declaration. A template that declares none has one, "answer".
QStringList outputNames(const Template& source);
/// Each of those in an answer that kept the contract: text as it is, and lists and maps as JSON.
Inputs outputsOf(const Template& source, const QString& answer);

} // namespace pal
