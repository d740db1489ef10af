#pragma once

#include "core/teach/lesson.h"
#include "ui/session/playback.h"
#include "ui/session/solver.h"

namespace pal::ui {

/// One template's go at a question.
class Contender : public QObject {
    Q_OBJECT

public:
    struct Choice {
        QString name;                ///< A shipped template's, or a file's path.
        std::optional<QString> text; ///< Of one that a lesson brings along.

        /// The template that is being edited.
        [[nodiscard]] bool isOwn() const { return name.isEmpty() && !text; }
    };

    Contender(const Choice& choice, Sandbox& sandbox, ChosenModel& model, QObject* parent);

    AttemptList attempts;
    Playback playback{attempts};
    Solver solver;

    [[nodiscard]] const Choice& choice() const { return m_choice; }
    /// Forgets its solution.
    void choose(const Choice& choice);
    /// Unknown for the template being edited, until it has been asked.
    [[nodiscard]] std::optional<Method> method() const { return m_method; }
    /// `source` must pose a problem.
    void ask(const Recording& source, CacheUse cache);

signals:
    void methodChanged();

private:
    void readMethod(const Result<QString>& templateText);

    Choice m_choice;
    std::optional<Method> m_method;
};

/// The templates that answer one question side by side.
class SideBySide : public QObject {
    Q_OBJECT

public:
    SideBySide(Sandbox& sandbox, ChosenModel& model);

    [[nodiscard]] const QList<Contender*>& contenders() const { return m_contenders; }
    /// The user's own choice, even during a lesson. An empty name is the template being edited.
    [[nodiscard]] QStringList names() const;
    /// None gives the usual three.
    void setNames(const QStringList& names);
    void add(const Contender::Choice& choice);
    void remove(Contender* contender);

    /// A source for each contender. All are asked at once.
    void ask(const QList<Recording>& sources, CacheUse cache);
    void stop();
    [[nodiscard]] bool isBusy() const;
    /// Those that have a reply.
    [[nodiscard]] QList<Exhibit> exhibits() const;

    /// Keeps the contenders as they are, out of sight, while a lesson shows its own.
    void setAside();
    /// None gives the usual three, with no solutions.
    void show(const QList<Exhibit>& exhibits);
    void comeBack();

signals:
    void contendersChanged();
    /// A contender's work has begun or ended, or its answer was hidden or shown.
    void changed();
    void solved(const QString& origin, const pal::Recording& recording, const pal::Solution& solution);

private:
    Contender* make(const Contender::Choice& choice);
    void replace(const QList<Contender*>& contenders);

    Sandbox& m_sandbox;
    ChosenModel& m_model;
    QList<Contender*> m_contenders;
    QList<Contender*> m_setAside;
};

} // namespace pal::ui
