#pragma once

#include "core/model/server.h"
#include "ui/models/latest_work.h"
#include "ui/models/model_page.h"

class QCheckBox;
class QLineEdit;
class QListWidget;

namespace pal::ui {

class TextLabel;

/// One provider's address, key and models.
class ServerPage : public ModelPage {
    Q_OBJECT

public:
    explicit ServerPage(const Provider& provider);

    [[nodiscard]] ModelChoice choice() const override;
    void showChoice(const ModelChoice& choice) override;
    QCoro::Task<Result<>> commit(std::stop_token stop) override;
    Result<> remember() override;

signals:
    void failed(const QString& message);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void layOut();
    void changeAddress();
    void showServer();
    void showListState(const QString& text, bool isProblem = false);
    void filterModels(const QString& text);
    QCoro::Task<> listModels();
    QCoro::Task<> removeKey();
    void changeProxy(bool bypasses);

    const Provider& m_provider;
    QLineEdit* m_address;
    QCheckBox* m_bypassProxy;
    QLineEdit* m_key;
    QPushButton* m_saveKey;
    QPushButton* m_removeKey;
    TextLabel* m_keyState;
    QLineEdit* m_name;
    QListWidget* m_models;
    TextLabel* m_listState;
    bool m_isAddressHalfTyped = false;
    LatestWork m_listing;
    LatestWork m_removing;
};

} // namespace pal::ui
