#pragma once

#include "tests/ui/driver.h"

namespace pal::test {

/// The window on its Data sets page, before a server that is asked "What is 3 plus 3?" and the like.
/// It answers 2 with a NameError and 4 with the wrong sign. A template that says "carefully" mends those, and breaks 5.
class DatasetsDriver : public Driver {
public:
    DatasetsDriver();

    static QString question(int number);
    /// A CSV file of so many such questions, with their labels.
    static QString sums(int rows);
    static Response reply(const ReceivedRequest& request);

    /// Shows the page, with every item model on it under test.
    void showPage();
    /// Off screen, the window does not become active again by itself after a dialog.
    void activate() const;
    void openFile(const QString& path) const;
    /// Waits until it can be given.
    void command(const char* action) const;
    /// Waits until the newest run is finished, and shown.
    void finish(int run) const;
    void runSums(int rows) const;

    /// The cells of these columns, with | between them and a line for each row.
    [[nodiscard]] QString cells(const char* table, const QList<int>& columns) const;
    /// Clicks the item whose text starts so.
    void clickItem(const char* list, const QString& start) const;
    void tick(const char* list, const QString& text) const;
    [[nodiscard]] bool isEnabled(const char* action) const;

    static void chooseFile(const QString& path);
    /// Sets the text of the next dialog's field, and accepts.
    static void answerWith(const char* field, const QString& text);
};

} // namespace pal::test
