#pragma once

#include "core/answer/label.h"

namespace pal {

struct Grade {
    bool correct = false;
    QString explanation; ///< What was compared with what: "As numbers, 18 does not match 20."
};

Grade grade(const QString& answer, const Label& label);

} // namespace pal
