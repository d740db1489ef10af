#pragma once

#include "core/author/example_edits.h"
#include "core/optimise/trials.h"

namespace pal::optimising {

struct Candidate {
    QString title;
    QString text;
};

/// A training row's right reply, as an example.
struct Found {
    int row = 0;
    NewExample example;
    bool hasHints = false;
};

/// The right trials that can be written into the template, and pass its check there. It waits for the sandbox.
QList<Found> examplesFrom(const QList<Trial>& trials, const QString& templateText, Sandbox& sandbox,
                          const std::stop_token& stop);

/// At most `count`, chosen in turn for their likeness to the failed questions that no earlier one is like.
/// Those with hints come only after all the others. Rare words count for more, as judged by `asked`.
QList<Found> bestCover(QList<Found> pool, const QStringList& failed, const QStringList& asked, qsizetype count);

/// At most `count` different templates, the likeliest first: the best cover, and then covers from random halves of the
/// pool, each beside the template's own examples or in their place.
QList<Candidate> withExamples(const Goal& goal, const QList<Found>& pool, const QStringList& failed,
                              const QStringList& asked, qsizetype count);

} // namespace pal::optimising
