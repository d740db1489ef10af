#include "core/eval/row.h"

#include "core/prompt/declared_inputs.h"

namespace pal {

Inputs RunRow::inputsFor(const Template& source) const {
    return inputsDeclaredBy(source, inputs);
}

std::optional<Label> RunRow::labelAfter(const LabelMark& mark) const {
    if (mark.corrected.isEmpty()) {
        return label;
    }
    Label corrected = label ? *label : labelFor({mark.corrected}, inputs.value("question"));
    corrected.values = {mark.corrected};
    return corrected;
}

Result<Problem> RunRow::pose(const Template& source) const {
    return poseProblem(source, inputsFor(source)).map_error([&](const Error& error) {
        return Error{QObject::tr("Row %1: %2").arg(QString::number(number), error.message)};
    });
}

} // namespace pal
