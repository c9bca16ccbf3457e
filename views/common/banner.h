#pragma once

#include "views/common/widgets.h"

class QProgressBar;

namespace lapidary {

/// A tinted message with buttons. Unlike a dialog it is non-modal, so the user can inspect the model before responding.
class Banner : public QFrame {
    Q_OBJECT

public:
    /// `orientation` positions the buttons: beside the text if horizontal, below it if vertical.
    explicit Banner(Qt::Orientation orientation, QWidget* parent = nullptr);

    /// Shows `message` and removes the buttons of the previous message.
    void showMessage(Tone tone, const QString& message);
    /// Adds a button that hides the banner and then calls `action`.
    QPushButton* addButton(const QString& text, std::function<void()> action = {});
    /// Adds a button that calls `action` without hiding the banner.
    QPushButton* addPersistentButton(const QString& text, std::function<void()> action);
    const QString& message() const { return m_message; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QLabel* m_icon;
    QLabel* m_text;
    QBoxLayout* m_buttons;
    bool m_isNarrow;
    Tone m_tone = Tone::Accent;
    QString m_message;
};

/// A background operation's description, progress and Cancel button. Delayed, so short operations never show it.
class ActivityBar : public QWidget {
    Q_OBJECT

public:
    explicit ActivityBar(QWidget* parent = nullptr);

    /// An empty `activity` means that the operation has finished.
    void setActivity(const QString& activity);
    void setProgress(double fraction);

signals:
    void cancelled();

private:
    QLabel* m_label;
    QProgressBar* m_progress;
    QTimer m_delay;
};

} // namespace lapidary
