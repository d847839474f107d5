from typing import Any

from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models


class Role(models.TextChoices):
    """Each role may do all that the roles before it may."""

    OFFICER = "officer"
    SUPERVISOR = "supervisor"
    ADMIN = "admin"


class User(AbstractUser):
    role = models.CharField(
        max_length=20,
        choices=Role,
        default=Role.OFFICER,
        help_text="Officers decide. Supervisors also review. Admins also keep the log and the directive.",
    )

    class Meta:
        ordering = ["username"]
        constraints = [
            models.CheckConstraint(condition=models.Q(role__in=Role.values), name="user_role_known")
        ]

    def __str__(self) -> str:
        return self.get_full_name() or self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding and self.is_superuser:
            self.role = Role.ADMIN
        self.is_staff = self.is_superuser = self.role == Role.ADMIN
        super().save(*args, **kwargs)

    def clean(self) -> None:
        super().clean()
        if namesake := self.namesake():
            raise ValidationError({"username": f"There is already a user called {namesake}."})

    def namesake(self) -> str:
        """Another user's name that differs from this new one only in case. SQLite folds only ASCII."""
        names = dict(User.objects.values_list("pk", "username"))
        if names.pop(self.pk, None) == self.username:
            return ""
        return next((name for name in names.values() if name.casefold() == self.username.casefold()), "")

    def holds(self, role: Role) -> bool:
        return self.is_active and Role.values.index(self.role) >= Role.values.index(role)

    @property
    def is_supervisor(self) -> bool:
        return self.holds(Role.SUPERVISOR)

    @property
    def is_admin(self) -> bool:
        return self.holds(Role.ADMIN)
