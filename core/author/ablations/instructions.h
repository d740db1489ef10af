#pragma once

#include "core/author/ablations/layout.h"

namespace pal::ablation {

/// Something that instructions may ask for, as regular expressions over English.
struct Wish {
    QString asked;  ///< Finds a clause that asks for it.
    QString phrase; ///< Finds the words that can go from a clause which also sets the task.
    QString task;   ///< Finds a clause that sets the task, beyond saying where the answer goes.
};

/// For a wish about how the program is written, which a clause that forbids it does not count as.
Wish styleWish(const QString& asked, const QString& noun);

struct Retraction {
    QList<Splice> splices;
    QStringList notes; ///< For each sentence that asks for it, and could not be taken apart.
};

/// Takes a wish out of the instructions, which would otherwise undo what is done to the examples.
Retraction retract(const Layout& layout, const Wish& wish);

} // namespace pal::ablation
