#pragma once

#include "core/prompt/examples.h"
#include "core/solve/extract.h"
#include "core/solve/solution.h"

// The words of a ReAct conversation.
namespace pal {

constexpr const char* observationLabel = "Observation:";
constexpr qsizetype maxObservationCharacters = 2000;

struct TurnReply {
    QString text; ///< Up to where the model went on as if it had seen its program run.
    QString thought;
    ExtractedProgram program;
    std::optional<QString> finalAnswer; ///< Never beside a program.
};

/// It works on as much of a reply as has arrived.
TurnReply readTurn(const QString& reply);

/// What the model is told of its turn: the output, and the error if there was one.
QString observationOf(const Execution& execution, const QString& program);

/// The model's turn as the conversation keeps it: the thought and the program, and no claim about what that gave.
QString spokenTurn(const Attempt& turn);

/// One sample's turns as an example's reply, with or without lines that name the roles.
QString workedTurns(const QList<Attempt>& turns, bool withRoles);

struct WorkedTurn {
    QString reply;
    QString observation;
    LineRange observationLines; ///< In the example's reply. Empty if it states none.
};

QList<WorkedTurn> readWorkedTurns(const QString& exampleReply);

} // namespace pal
