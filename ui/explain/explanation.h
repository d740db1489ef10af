#pragma once

#include "core/explain/divergence.h"
#include "core/explain/hint.h"
#include "core/explain/links.h"

#include <QCoroTask>
#include <QObject>

namespace pal::ui {

class Session;

/// The selected attempt's hints, and the links from its question to its program. When only numbers in the question are
/// retyped, it has the program follow them.
class Explanation : public QObject {
    Q_OBJECT

public:
    struct Reading {
        QString question;
        QString program;
        QList<Link> links;
        QList<Hint> hints;
    };

    Explanation(Session& session, QObject* parent);

    /// These are empty while a program is being written or run.
    [[nodiscard]] const QList<Hint>& hints() const { return m_shown.hints; }
    [[nodiscard]] const QList<Link>& links() const { return m_shown.links; }
    /// What the links were found in.
    [[nodiscard]] const QString& question() const { return m_shown.question; }
    /// What a retyped number is a change of.
    [[nodiscard]] const Reading& original() const { return m_original; }

    /// The id of the attempt that the program is lined up with; 0 for the worked solution.
    [[nodiscard]] int against() const { return m_against; }
    void lineUpWith(int id);
    /// With no message while there is nothing to line up.
    [[nodiscard]] const Divergence& divergence() const { return m_divergence; }

    /// The index of the link under the pointer, in either pane; -1 for none.
    [[nodiscard]] qsizetype pointed() const { return m_pointed; }
    void point(qsizetype link);

signals:
    void changed();
    void divergenceChanged();
    void pointedChanged();
    void cannotFollow(const QString& reason);

private:
    QCoro::Task<> read();
    QCoro::Task<> lineUp();
    void followQuestion();

    Session& m_session;
    std::shared_ptr<const trace::Trace> m_trace; ///< Of the run that is read or being read.
    Reading m_shown;
    Reading m_original;
    int m_against = 0;
    int m_lineUps = 0; ///< Counts them, so that one which was replaced can tell.
    Divergence m_divergence;
    qsizetype m_pointed = -1;
};

} // namespace pal::ui
