// What a job template may ask for when it is launched.
import { boolean, type Declared } from "../../kit";

const asksFor = (what: string): Declared<boolean | "true" | "false", boolean, object> =>
  boolean({ doc: `Whether a launch asks for ${what}.` });

export const prompts = {
  askCredentialOnLaunch: asksFor("credentials"),
  askDiffModeOnLaunch: asksFor("`diffMode`"),
  askExecutionEnvironmentOnLaunch: asksFor("the execution environment"),
  askForksOnLaunch: asksFor("`forks`"),
  askInstanceGroupsOnLaunch: asksFor("instance groups"),
  askInventoryOnLaunch: asksFor("the inventory"),
  askJobSliceCountOnLaunch: asksFor("`jobSliceCount`"),
  askJobTypeOnLaunch: asksFor("`jobType`"),
  askLabelsOnLaunch: asksFor("labels"),
  askLimitOnLaunch: asksFor("`limit`"),
  askScmBranchOnLaunch: asksFor("the branch, if the project allows that"),
  askSkipTagsOnLaunch: asksFor("`skipTags`"),
  askTagsOnLaunch: asksFor("`jobTags`"),
  askTimeoutOnLaunch: asksFor("`timeout`"),
  askVariablesOnLaunch: asksFor("extra variables"),
  askVerbosityOnLaunch: asksFor("`verbosity`"),
};
