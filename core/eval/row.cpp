#include "core/eval/row.h"

namespace pal {

Inputs RunRow::inputsFor(const Template& source) const {
    Inputs used = inputs;
    used.removeIf(
        [&](Inputs::iterator input) { return input.key() != "question" && !source.inputs.contains(input.key()); });
    return used;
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
