"""moto's server, corrected where it differs from AWS in a way that the oracles need. Takes moto_server's arguments."""

from collections.abc import Callable
from threading import Lock
from typing import Any, NoReturn
from unittest.mock import patch

from moto.autoscaling.responses import AutoScalingResponse
from moto.core.responses import ActionResult
from moto.ec2.exceptions import EC2ClientError, InvalidPermissionNotFoundError
from moto.ec2.models.security_groups import SecurityGroupBackend
from moto.ec2.responses.route_tables import RouteTables
from moto.iam.exceptions import ValidationError
from moto.iam.models import ManagedPolicy
from moto.rds.models import DBCluster
from moto.server import main as serve

TARGETS = {
    "nat": "NatGatewayId",
    "tgw": "TransitGatewayId",
    "pcx": "VpcPeeringConnectionId",
    "eigw": "EgressOnlyInternetGatewayId",
}

moto_delete_group = SecurityGroupBackend._delete_security_group
moto_route_param = RouteTables._get_param
moto_new_cluster = DBCluster.__init__
moto_scaling = vars(DBCluster)["scaling_configuration_info"].fget
revoking = Lock()


def main() -> None:
    patch.object(SecurityGroupBackend, "_delete_security_group", delete_group).start()
    for name in ("revoke_security_group_ingress", "revoke_security_group_egress"):
        patch.object(SecurityGroupBackend, name, with_aws_error_code(getattr(SecurityGroupBackend, name))).start()
    patch.object(RouteTables, "_get_param", route_param).start()
    patch.object(ManagedPolicy, "detach_from", refuse_detach).start()
    patch.object(AutoScalingResponse, "start_instance_refresh", start_instance_refresh, create=True).start()
    patch.object(DBCluster, "__init__", new_cluster).start()
    patch.object(DBCluster, "scaling_configuration_info", property(scaling_configuration)).start()
    serve()


def delete_group(self: Any, vpc_id: str | None, group_id: str) -> None:
    """EC2 keeps a group that another group's rule refers to; moto deletes it."""
    for groups in list(self.groups.values()):
        for other in list(groups.values()):
            rules = other.ingress_rules + other.egress_rules
            if other.id != group_id and any(r.source_group.get("GroupId") == group_id for r in rules):
                raise EC2ClientError("DependencyViolation", f"resource {group_id} has a dependent object")
    moto_delete_group(self, vpc_id, group_id)


def with_aws_error_code(revoke: Callable[..., None]) -> Callable[..., None]:
    """The provider tolerates EC2's error for revoking an unknown rule id, but not moto's."""

    def wrapper(*args: Any, **kwargs: Any) -> None:
        try:
            with revoking:
                revoke(*args, **kwargs)
        except InvalidPermissionNotFoundError:
            if "'sgr-" in repr((args[1:], kwargs)):
                raise EC2ClientError("InvalidSecurityGroupRuleId.NotFound", "no such rule") from None
            raise

    return wrapper


def route_param(self: Any, name: str, if_none: Any = None) -> Any:
    """EC2 files a GatewayId under the field for its kind; moto drops the target."""
    gateway = moto_route_param(self, "GatewayId") or ""
    if (field := TARGETS.get(gateway.split("-")[0])) and name in (field, "GatewayId"):
        return gateway if name == field else None
    return moto_route_param(self, name, if_none)


def refuse_detach(policy: Any, principal: Any) -> NoReturn:
    """Not AWS's behaviour: it makes even a brief loss of permissions fail the apply."""
    raise ValidationError(f"this would detach {policy.name} from {principal.name}")


def start_instance_refresh(_: AutoScalingResponse) -> ActionResult:
    """moto lacks this call."""
    return ActionResult({"InstanceRefreshId": "refresh"})


def new_cluster(self: Any, *args: Any, **kwargs: Any) -> None:
    """RDS fills a cluster's zones up to three."""
    moto_new_cluster(self, *args, **kwargs)
    zones = [*self.availability_zones, *(self.region + letter for letter in "abc")]
    self.availability_zones = list(dict.fromkeys(zones))[:3]


def scaling_configuration(self: Any) -> Any:
    """moto gives a provisioned cluster an empty one, which the provider plans to fill in."""
    return moto_scaling(self) if self.scaling_configuration else None


if __name__ == "__main__":
    main()
