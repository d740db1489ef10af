#pragma once

#include "core/prompt/contract_terms.h"
#include "core/prompt/template.h"
#include "core/sandbox/sandbox.h"

namespace pal {

/// All that a template asks of an answer.
struct Terms {
    AnswerType type = AnswerType::Any;
    std::shared_ptr<const Contract> contract;
    Inputs inputs; ///< For assertions and the response. One that is not known, as for an example, is null.
};

Terms termsOf(const Template& source, const Inputs& inputs = {});

/// In the order of their declaration. A template that declares none has one, "answer".
QStringList outputNames(const Template& source);
/// Each of those in an answer that kept the contract: text as it is, and lists and maps as JSON.
Inputs outputsOf(const Template& source, const QString& answer);

/// The type of error that means that the template's schema or assertions, not the answer, are at fault.
constexpr const char* contractError = "ContractError";

/// What only Python can tell of a contract: whether its schema is valid, and its assertions are expressions.
/// A contract that passed is not tried again.
QCoro::Task<Result<>> vetContract(std::shared_ptr<const Contract> contract, Sandbox& sandbox,
                                  std::stop_token stop = {});

struct Ruling {
    std::optional<Execution> failure;
    QString answer; ///< Without any members that are not outputs.
    QString response;
};

/// The sandbox is not touched after a stop.
QCoro::Task<Ruling> holdToTerms(QString answer, Terms terms, Sandbox& sandbox, std::stop_token stop);

} // namespace pal
