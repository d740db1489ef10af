#pragma once

#include "core/model/open_model.h"
#include "ui/models/latest_work.h"

#include <QDialog>

class QListWidget;
class QStackedWidget;

namespace pal::ui {

class LocalPage;
class MessageBar;
class ModelPage;
class PriceRow;

/// Finds, sets up, tests and chooses a model. It is only hidden when it is closed, so that a download goes on.
class ModelsDialog : public QDialog {
    Q_OBJECT

public:
    explicit ModelsDialog(QWidget* parent);

    void openAt(const ModelChoice& choice);

signals:
    void chosen(const pal::ModelChoice& choice);

private:
    void addPage(const QString& kind, const QString& title, ModelPage* page);
    void layOut();
    [[nodiscard]] int rowOf(const QString& kind) const;
    [[nodiscard]] ModelPage& page() const;
    void showChoice();
    void showProblem(const QString& message);
    QCoro::Task<> offerRunningServers();
    /// False, with the reason shown, if the choice cannot be used as it stands.
    QCoro::Task<bool> commit(std::stop_token stop);
    QCoro::Task<> test();
    QCoro::Task<> use();

    MessageBar* m_offer;
    QListWidget* m_kinds;
    QStackedWidget* m_pages;
    LocalPage* m_local;
    PriceRow* m_price;
    MessageBar* m_result;
    QPushButton* m_test;
    QPushButton* m_use;
    LatestWork m_looking;
    LatestWork m_trying;
};

} // namespace pal::ui
