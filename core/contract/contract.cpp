#include "core/contract/contract.h"

namespace pal {

Terms termsOf(const Template& source, const Inputs& inputs) {
    return {source.answerType, source.contract, completeInputs(source, inputs)};
}

QStringList outputNames(const Template& /*source*/) {
    return {"answer"};
}

Inputs outputsOf(const Template& source, const QString& answer) {
    return {{outputNames(source).first(), answer}};
}

} // namespace pal
