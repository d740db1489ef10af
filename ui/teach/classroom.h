#pragma once

#include "ui/session/session.h"

#include <QWidget>

namespace pal::ui {

class GuidePane;
class LessonsPage;
class MessageBar;
class Presenter;
class SolvePage;

/// Ties lessons, presenter mode and handouts to the pages. The window places its parts.
class Classroom : public QObject {
    Q_OBJECT

public:
    /// `stage` will hold the guide and the pages.
    Classroom(Session& session, SolvePage& solvePage, QWidget& stage);
    ~Classroom() override;

    [[nodiscard]] QList<QAction*> menuActions() const;

    QAction* const exportAction;
    QAction* const addAction;
    GuidePane* const guide;
    LessonsPage* const lessons;
    Presenter* const presenter;
    MessageBar* const messageBar;

private:
    void arrangePanes();
    [[nodiscard]] Result<LessonStep> shownStep() const;
    void addToLesson();
    QCoro::Task<> exportHandout();

    Session& m_session;
    SolvePage& m_solvePage;
    LessonStep::View m_view = LessonStep::View::Steps;
    QString m_lastLesson;
    std::stop_source m_export;
};

} // namespace pal::ui
