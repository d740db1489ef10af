#pragma once

#include "core/model/local_files.h"
#include "ui/models/latest_work.h"
#include "ui/models/model_page.h"

class QLineEdit;
class QTreeWidget;

namespace pal::ui {

class ElidedLabel;
class MessageBar;

/// Downloads, chooses and deletes the models that run on this computer.
class LocalPage : public ModelPage {
    Q_OBJECT

public:
    LocalPage();

    [[nodiscard]] ModelChoice choice() const override;
    void showChoice(const ModelChoice& choice) override;
    /// Asks the user for a model's file.
    static std::optional<ModelChoice> askForFile(QWidget* parent);

    QCoro::Task<> showEngine();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void layOut();
    void showFiles(const ModelChoice& selected);
    void showSelection();
    /// Null for a file outside the models folder.
    [[nodiscard]] const LocalFile* selectedFile() const;
    void downloadNamed();
    QCoro::Task<> download(HubModel model);
    QCoro::Task<> deleteSelected();
    QCoro::Task<> unload();

    QList<LocalFile> m_files;
    ModelChoice m_outsider; ///< A file of the user's own, which is listed last.
    QTreeWidget* m_list;
    QPushButton* m_download;
    QPushButton* m_delete;
    QLineEdit* m_hubName;
    QPushButton* m_downloadNamed;
    MessageBar* m_message;
    ElidedLabel* m_engineState;
    QPushButton* m_unload;
    bool m_isDownloading = false;
    LatestWork m_alive;
    std::stop_token m_gone = m_alive.begin();
};

void showDownloadProgress(MessageBar& bar, qint64 done, qint64 total);

} // namespace pal::ui
