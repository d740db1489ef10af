#pragma once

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
    Explanation(Session& session, QObject* parent);

    /// These are empty while a program is being written or run.
    [[nodiscard]] const QList<Hint>& hints() const { return m_shown.hints; }
    [[nodiscard]] const QList<Link>& links() const { return m_shown.links; }
    /// What the links were found in.
    [[nodiscard]] const QString& question() const { return m_shown.question; }

    /// The index of the link under the pointer, in either pane; -1 for none.
    [[nodiscard]] qsizetype pointed() const { return m_pointed; }
    void point(qsizetype link);

signals:
    void changed();
    void pointedChanged();
    void cannotFollow(const QString& reason);

private:
    struct Reading {
        QString question;
        QString program;
        QList<Link> links;
        QList<Hint> hints;
    };

    QCoro::Task<> read();
    void followQuestion();

    Session& m_session;
    std::shared_ptr<const trace::Trace> m_trace; ///< Of the run that is read or being read.
    Reading m_shown;
    Reading m_original; ///< What a retyped number is a change of.
    qsizetype m_pointed = -1;
};

} // namespace pal::ui
